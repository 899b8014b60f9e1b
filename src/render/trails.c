#include "render/trails.h"

#include "core/hash.h"
#include "render/body.h"

/// An epoch lasts this many trail lengths: two layers are stamped in only the last of them.
enum { LENGTHS_AN_EPOCH = 6 };
/// Viewers limit how deeply a drawing's groups may nest, so ghosts of nearly one strength share a group.
enum { VECTOR_GROUPS = 40 };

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
    reel_picture *picture; ///< The latest stamp; for a vector file, all of them,
    int groups;            ///< in this many nested groups.
};

struct reel_trails {
    reel_easel *easel;
    GArray *trails;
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
    trail.picture = reel_picture_new();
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
    *trails = (reel_trails){easel, g_array_new(false, false, sizeof(reel_trail))};
    for (const reel_body *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        if (reel_trail_length(body->trail) && area.left < area.right && area.top < area.bottom)
            add_trail(trails, body, area);
    }
    return trails;
}

void reel_trails_free(reel_trails *trails)
{
    if (!trails)
        return;
    for (guint i = 0; i < trails->trails->len; i++) {
        reel_trail *trail = trail_at(trails, i);
        for (size_t j = 0; j < G_N_ELEMENTS(trail->layers); j++) {
            start_layer(trail, &trail->layers[j], -1);
            g_free(trail->layers[j].tiles);
        }
        reel_picture_free(trail->picture);
        g_free(trail->strengths);
    }
    g_array_unref(trails->trails);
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

static void stamp(reel_easel *easel, reel_trail *trail, reel_view *view, const double *after,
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
    reel_picture_clear(trail->picture);
    draw_stamps(trail, view, after);
    if (trail->picture->figures->len)
        reel_easel_sketch(easel, trail->picture, stamp_tile, trail);
}

// Each group holds the older ones and the ghosts over them, and fades them together.
static void stamp_figures(reel_trail *trail, reel_view *view, const double *after, int64_t age)
{
    if (age >= trail->length)
        return;
    draw_stamps(trail, view, after);
    const double *strengths = trail->strengths, band = (double)REEL_FULL_STRENGTH / VECTOR_GROUPS;
    int64_t next = age - 1;
    if (next > 0 && floor(strengths[next] / band) == floor(strengths[age] / band))
        return;
    while (next > 1 && floor(strengths[next - 1] / band) == floor(strengths[next] / band))
        next--;
    const reel_figure close = {REEL_FIGURE_CLOSE, .ghosts.share = strengths[age] / strengths[next]};
    g_array_append_val(trail->picture->figures, close);
    trail->groups++;
}

void reel_trails_stamp(reel_trails *trails, const reel_view *view, const double *after, int64_t tick,
                       int64_t last_tick)
{
    for (guint i = 0; i < trails->trails->len; i++) {
        reel_trail *trail = trail_at(trails, i);
        reel_view ghost = *view;
        ghost.pen.picture = trail->picture;
        trail->tick = tick;
        if (trails->easel)
            stamp(trails->easel, trail, &ghost, after, last_tick);
        else
            stamp_figures(trail, &ghost, after, last_tick + 1 - tick);
    }
}

void reel_trails_draw(const reel_trails *trails, const reel_pen *pen, double tick)
{
    for (guint i = 0; i < trails->trails->len; i++) {
        const reel_trail *trail = trail_at(trails, i);
        for (int group = 0; group < trail->groups; group++)
            g_array_append_val(pen->picture->figures, (reel_figure){REEL_FIGURE_OPEN});
        if (trail->groups)
            g_array_append_vals(pen->picture->figures, trail->picture->figures->data,
                                trail->picture->figures->len);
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
