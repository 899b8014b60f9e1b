#include "render/trails.h"

#include "core/hash.h"
#include "render/body.h"

/// An epoch lasts this many trail lengths: two layers are stamped in only the last of them.
enum { LENGTHS_AN_EPOCH = 6 };

typedef struct layer {
    int64_t epoch; ///< -1 when unused.
    reel_ghost_tile **tiles;
} layer;

struct reel_trail {
    double fade;
    int length;
    double *strengths; ///< After each whole number of ticks below `length`.
    reel_area tiles;
    layer layers[2]; ///< For even and odd epochs.
    const layer *shown;
    int64_t tick;        ///< Of the latest stamp.
    bool is_translucent; ///< Whether that held a translucent body.
    uint64_t identity;
    layer *stamped[2];
};

struct reel_trails {
    reel_easel *easel;
    GArray *trails;
    reel_picture *picture;
};

int reel_trail_length(double fade)
{
    return fade > 0 && fade < 1 ? (int)(log(1 / 510.0) / log(1 - fade)) + 1 : 0;
}

static size_t tile_count(const reel_trail *trail)
{
    return (size_t)(trail->tiles.right - trail->tiles.left) *
           (size_t)(trail->tiles.bottom - trail->tiles.top);
}

static reel_ghost_tile **tile_at(const reel_trail *trail, const layer *l, int column, int row)
{
    return &l->tiles[(row - trail->tiles.top) * (trail->tiles.right - trail->tiles.left) + column -
                     trail->tiles.left];
}

static void start_layer(const reel_trail *trail, layer *l, int64_t epoch)
{
    for (size_t i = 0; l->epoch >= 0 && i < tile_count(trail); i++)
        g_clear_pointer(&l->tiles[i], g_free);
    l->epoch = epoch;
}

static reel_trail *trail_at(const reel_trails *trails, guint index)
{
    return &g_array_index(trails->trails, reel_trail, index);
}

static void add_trail(reel_trails *trails, const reel_body *body, reel_area area)
{
    const double fade = body->trail;
    for (guint i = 0; i < trails->trails->len; i++) {
        if (trail_at(trails, i)->fade == fade)
            return;
    }
    reel_trail trail = {fade, reel_trail_length(fade), .tiles = reel_area_tiles(area),
                        .identity = reel_hash((uintptr_t)body, 0)};
    trail.strengths = g_new(double, trail.length);
    for (int age = 0; age < trail.length; age++)
        trail.strengths[age] = pow(1 - fade, age) * REEL_FULL_STRENGTH;
    for (size_t i = 0; i < G_N_ELEMENTS(trail.layers); i++)
        trail.layers[i] = (layer){-1, g_new0(reel_ghost_tile *, tile_count(&trail))};
    g_array_append_val(trails->trails, trail);
}

reel_trails *reel_trails_new(const reel_scene *scene, reel_area area, reel_easel *easel)
{
    reel_trails *trails = g_new0(reel_trails, 1);
    *trails = (reel_trails){easel, g_array_new(false, false, sizeof(reel_trail)), reel_picture_new()};
    for (const reel_body *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        if (reel_trail_length(body->trail) && area.left < area.right && area.top < area.bottom)
            add_trail(trails, body, area);
    }
    return trails;
}

void reel_trails_clear(reel_trails *trails)
{
    reel_picture_clear(trails->picture);
    for (guint i = 0; i < trails->trails->len; i++) {
        reel_trail *trail = trail_at(trails, i);
        start_layer(trail, &trail->layers[0], -1);
        start_layer(trail, &trail->layers[1], -1);
        trail->shown = NULL;
    }
}

void reel_trails_free(reel_trails *trails)
{
    if (!trails)
        return;
    reel_trails_clear(trails);
    for (guint i = 0; i < trails->trails->len; i++) {
        g_free(trail_at(trails, i)->strengths);
        g_free(trail_at(trails, i)->layers[0].tiles);
        g_free(trail_at(trails, i)->layers[1].tiles);
    }
    g_array_unref(trails->trails);
    reel_picture_free(trails->picture);
    g_free(trails);
}

static void stamp_tile(void *data, int column, int row, const uint32_t *pixels, int stride)
{
    const reel_trail *trail = data;
    for (size_t i = 0; i < G_N_ELEMENTS(trail->stamped) && trail->stamped[i]; i++) {
        reel_ghost_tile **tile = tile_at(trail, trail->stamped[i], column, row);
        const int64_t age = *tile ? trail->tick - (*tile)->tick : trail->length;
        if (!*tile)
            *tile = g_new0(reel_ghost_tile, 1);
        (*tile)->tick = trail->tick;
        reel_composite_stamp(*tile, age < trail->length ? (uint32_t)(trail->strengths[age] + 0.5) : 0, pixels,
                             stride);
    }
}

static double alpha_of(const reel_actor *actor)
{
    const double fill = reel_self(actor)->p[REEL_ALPHA].value;
    return reel_actor_opacity(actor) * (fill <= 0 ? 1 : MIN(fill, 1));
}

// How much of a body's edge the next tick uncovers. Stamping a resting edge in full would harden it, tick by
// tick.
static double uncovered(const reel_view *view, const reel_actor *now, const reel_actor *next)
{
    const reel_pose pose = reel_actor_pose(now), next_pose = reel_actor_pose(next);
    const reel_property *p = reel_self(now)->p, *next_p = reel_self(next)->p;
    const double size = fabs(p[REEL_W].value) + fabs(p[REEL_H].value);
    const double shrinking = fabs(p[REEL_RADIUS].value - next_p[REEL_RADIUS].value) +
                             fabs(p[REEL_W].value - next_p[REEL_W].value) +
                             fabs(p[REEL_H].value - next_p[REEL_H].value);
    const double moving = reel_length(reel_sub(pose.origin, next_pose.origin)) +
                          reel_length(reel_sub(pose.axis, next_pose.axis)) * size / 2;
    return (moving + shrinking) * view->pen.pose.axis.x + fabs(alpha_of(now) - alpha_of(next)) +
           (now->body->text.count > 0);
}

static void draw_stamps(reel_trail *trail, reel_view *view, const double *after)
{
    const reel_scene *scene = view->scene;
    for (const reel_body *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        for (size_t copy = 0; body->trail == trail->fade && copy < (size_t)body->count; copy++) {
            const reel_actor now = reel_actor_at(scene, view->state, body, copy),
                             next = reel_actor_at(scene, after, body, copy);
            const double alpha = alpha_of(&now);
            const bool is_translucent = alpha > 0 && alpha < 254.5 / 255;
            view->pen.edge_weight = (uint32_t)(reel_clamp(uncovered(view, &now, &next), 0, 1) * 255 + 0.5);
            trail->is_translucent |= is_translucent;
            // An opaque body at rest hides its own ghost.
            if (view->pen.edge_weight || is_translucent)
                reel_body_draw(view, &now, reel_actor_pose(&now), reel_actor_opacity(&now));
        }
    }
}

static void stamp(reel_trails *trails, reel_trail *trail, reel_view *view, const double *after,
                  int64_t last_tick)
{
    const int64_t epoch_ticks = (int64_t)LENGTHS_AN_EPOCH * trail->length,
                  first_epoch = last_tick / epoch_ticks;
    for (int i = 0; i < 2; i++) {
        const int64_t epoch = first_epoch + i;
        layer *l = trail->stamped[i] =
            trail->tick >= epoch * epoch_ticks - trail->length ? &trail->layers[epoch % 2] : NULL;
        if (l && l->epoch != epoch)
            start_layer(trail, l, epoch);
    }
    trail->shown = trail->stamped[0];
    if (!trail->shown)
        return;
    trail->is_translucent = false;
    reel_picture_clear(trails->picture);
    draw_stamps(trail, view, after);
    if (trails->picture->figures->len)
        reel_easel_sketch(trails->easel, trails->picture, stamp_tile, trail);
}

void reel_trails_stamp(reel_trails *trails, const reel_view *view, const double *after, int64_t tick,
                       int64_t last_tick)
{
    for (guint i = 0; i < trails->trails->len; i++) {
        reel_trail *trail = trail_at(trails, i);
        reel_view ghost = *view;
        ghost.pen.picture = trails->picture;
        trail->tick = tick;
        if (trails->easel) {
            stamp(trails, trail, &ghost, after, last_tick);
        } else if (last_tick + 1 - tick < trail->length) {
            ghost.pen.opacity = trail->strengths[last_tick + 1 - tick] / REEL_FULL_STRENGTH;
            draw_stamps(trail, &ghost, after);
        }
    }
}

void reel_trails_draw(const reel_trails *trails, const reel_pen *pen, double tick)
{
    if (!trails->easel)
        g_array_append_vals(pen->picture->figures, trails->picture->figures->data,
                            trails->picture->figures->len);
    for (guint i = 0; i < trails->trails->len; i++) {
        const reel_trail *trail = trail_at(trails, i);
        // Between ticks a translucent body lies on a ghost that is nearly as strong as itself, and would
        // flicker.
        if (trail->shown)
            reel_pen_trail(pen, trail,
                           pow(1 - trail->fade, trail->is_translucent ? 1 : tick - (double)trail->tick));
    }
}

const reel_ghost_tile *reel_trail_tile(const reel_trail *trail, double share, int column, int row,
                                       uint32_t *strength)
{
    const reel_ghost_tile *tile = *tile_at(trail, trail->shown, column, row);
    if (!tile || trail->tick - tile->tick >= trail->length)
        return NULL;
    *strength = (uint32_t)(trail->strengths[trail->tick - tile->tick] * share + 0.5);
    return *strength * 510 >= REEL_FULL_STRENGTH ? tile : NULL;
}

uint64_t reel_trail_look(const reel_trail *trail, const reel_ghost_tile *tile, uint32_t strength)
{
    return reel_hash(reel_hash(trail->identity + strength, (uint64_t)trail->shown->epoch),
                     (uint64_t)tile->tick);
}
