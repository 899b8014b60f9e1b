// Each pair is swept from where it was at the start of the tick, so nothing passes through at speed. From the
// first touch on, the move is kept only along the surface, which for a shallow overlap is the minimum
// translation.
#include "physics/collisions.h"

#include "physics/broad_phase.h"
#include "physics/contact.h"

enum { MAX_POINTS = 64, MAX_ROUNDS = 24, SQUEEZED_AFTER_ROUNDS = 3 };
static const double settled_depth = 1e-4;

/// Against each other, only the more mobile of two gives way.
typedef enum mobility { FIXED, HELD, FREE } mobility;

typedef struct collider {
    reel_vec start, end; ///< On the canvas.
    reel_hull hull;
    reel_box reach;
    reel_box fence; ///< Its walls, which bear whatever pushes it against them.
    mobility mobility;
    int pushed_in; ///< The last round that moved it.
    bool in_all;
    const reel_list *with; ///< NULL unless it has asked.
    double bounce;
    reel_body_state *self;
    reel_body_ref who;
} collider;

typedef struct pair {
    uint32_t a, b;
    double time;
} pair;

struct reel_collisions {
    const reel_scene *scene;
    const reel_body *last;
    size_t *firsts; ///< For each body that takes part, its first collider.
    collider *colliders;
    reel_box *boxes;
    reel_vec *points;
    uint32_t count;
    bool asked;
    reel_broad_phase *broad_phase;
    GArray *pairs, *touches;
};

// Labels and the parts of another body are scenery, unless they are named or collide themselves.
static bool is_solid(const reel_body *body)
{
    return body->shape != REEL_TEXT && !body->parent.body;
}

static size_t point_count(const reel_body *body)
{
    return body->shape == REEL_CIRCLE ? 1 : body->shape == REEL_POLYGON ? body->polygon.count : 4;
}

enum { NAMED = 1, ASKS = 2 };

static void find_roles(const reel_scene *scene, guint8 *roles)
{
    bool with_all = false;
    for (size_t i = 0; i < scene->body_count; i++) {
        const reel_items *motion = &scene->bodies[i].motion;
        for (const reel_item *step = motion->items; step < motion->items + motion->count; step++) {
            if (step->kind != &reel_step_collide.kind)
                continue;
            const reel_list *with = &((const reel_collide_args *)step->args)->with;
            roles[i] |= ASKS;
            with_all |= with->count == 0;
            for (size_t j = 0; j < with->count; j++)
                roles[((const reel_body_ref *)with->items)[j].body - scene->bodies] |= NAMED;
        }
    }
    for (size_t i = 0; with_all && i < scene->body_count; i++)
        roles[i] |= is_solid(&scene->bodies[i]) ? NAMED : 0;
}

static bool check_shape(const reel_body *body, GError **error)
{
    if (body->shape == REEL_POLYGON && !body->polygon.convex)
        return reel_fail_at(error, body->pos,
                            "'%s' is concave, and 'collide' takes only convex shapes; split it into "
                            "convex bodies, or leave it out of 'with'",
                            body->name);
    return point_count(body) <= MAX_POINTS ||
           reel_fail_at(error, body->pos, "'%s' is over the limit of %d points for 'collide'; use fewer",
                        body->name, MAX_POINTS);
}

reel_collisions *reel_collisions_new(const reel_scene *scene, GError **error)
{
    g_autoptr(reel_collisions) c = g_new0(reel_collisions, 1);
    g_autofree guint8 *roles = g_new0(guint8, scene->body_count + 1);
    c->scene = scene;
    c->broad_phase = reel_broad_phase_new();
    c->pairs = g_array_new(false, false, sizeof(pair));
    c->touches = g_array_new(false, false, sizeof(pair));
    c->firsts = g_new0(size_t, scene->body_count);
    find_roles(scene, roles);
    size_t points = 0;
    for (size_t i = 0; i < scene->body_count; i++) {
        if (!roles[i])
            continue;
        c->last = &scene->bodies[i];
        if (!check_shape(c->last, error))
            return NULL;
        c->firsts[i] = c->count;
        c->count += (uint32_t)c->last->count;
        points += point_count(c->last) * (size_t)c->last->count;
    }
    c->colliders = g_new0(collider, c->count);
    c->boxes = g_new(reel_box, c->count);
    c->points = g_new0(reel_vec, points);
    for (size_t i = 0; i < scene->body_count; i++) {
        const reel_body *body = &scene->bodies[i];
        for (size_t copy = 0; roles[i] && copy < (size_t)body->count; copy++)
            c->colliders[c->firsts[i] + copy] =
                (collider){.who = {body, copy}, .in_all = is_solid(body) || roles[i] & ASKS};
    }
    return g_steal_pointer(&c);
}

void reel_collisions_free(reel_collisions *collisions)
{
    if (!collisions)
        return;
    reel_broad_phase_free(collisions->broad_phase);
    g_array_unref(collisions->pairs);
    g_array_unref(collisions->touches);
    g_free(collisions->firsts);
    g_free(collisions->colliders);
    g_free(collisions->boxes);
    g_free(collisions->points);
    g_free(collisions);
}

const reel_body *reel_collisions_last(const reel_collisions *collisions)
{
    return collisions->last;
}

void reel_collisions_ask(reel_collisions *collisions, const reel_actor *actor, const reel_list *with,
                         double bounce)
{
    collider *asker =
        &collisions
             ->colliders[collisions->firsts[actor->body - collisions->scene->bodies] + actor->scope.copy];
    asker->with = with;
    asker->bounce = bounce;
    collisions->asked = true;
}

static reel_hull make_hull(const reel_actor *actor, reel_pose turned, reel_vec *points)
{
    const reel_body *body = actor->body;
    const reel_body_state *self = reel_self(actor);
    const size_t count = point_count(body);
    const double scale = reel_length(turned.axis);
    if (body->shape == REEL_CIRCLE)
        return (reel_hull){points, 1, MAX(self->p[REEL_RADIUS].value, 0) * scale};

    const double corner = reel_actor_corner(actor);
    const double x = MAX(self->p[REEL_W].value, 0) / 2 - corner,
                 y = MAX(self->p[REEL_H].value, 0) / 2 - corner;
    const reel_vec box[] = {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
    const reel_vec *outline = body->shape == REEL_POLYGON ? body->polygon.points : box;
    double area = 0;
    for (size_t i = 0; i < count; i++)
        area += reel_cross(outline[i], outline[(i + 1) % count]);
    for (size_t i = 0; i < count; i++)
        points[i] = reel_pose_turn(turned, outline[area < 0 ? count - 1 - i : i]);
    return (reel_hull){points, count, corner * scale};
}

static void gather(reel_collisions *c, const double *before, double *state)
{
    reel_vec *points = c->points;
    for (collider *next = c->colliders; next < c->colliders + c->count; next++) {
        const reel_body *body = next->who.body;
        const reel_actor now = reel_actor_at(c->scene, state, body, next->who.copy);
        const reel_actor then = reel_actor_at(c->scene, before, body, next->who.copy);
        const reel_pose pose = reel_actor_pose(&now), turned = {.axis = pose.axis};
        next->self = (reel_body_state *)(state + reel_copy_slot(body, next->who.copy));
        next->end = pose.origin;
        next->start = (uint64_t)next->self->jumped & (1U << REEL_X | 1U << REEL_Y)
                          ? pose.origin
                          : reel_actor_pose(&then).origin;
        next->mobility = body->fixed || body->parent.body ? FIXED : next->self->held != 0 ? HELD : FREE;
        next->hull = make_hull(&now, turned, points);
        next->reach = reel_actor_bounds(&now, turned);
        next->fence = reel_fence(c->scene, next->reach,
                                 (unsigned)next->self->walled | (unsigned)reel_self(&then)->walled);
        next->pushed_in = 0;
        points += next->hull.count;
    }
}

static bool wants(const collider *asker, const collider *other)
{
    if (!asker->with)
        return false;
    const reel_body_ref *refs = asker->with->items;
    for (size_t i = 0; i < asker->with->count; i++) {
        if (refs[i].body == other->who.body && (refs[i].paired || refs[i].copy == other->who.copy))
            return true;
    }
    return asker->with->count == 0 && other->in_all;
}

static void consider(void *data, uint32_t first, uint32_t second)
{
    reel_collisions *c = data;
    const collider *a = &c->colliders[first], *b = &c->colliders[second];
    const pair found = {MIN(first, second), MAX(first, second)};
    if ((a->mobility != FIXED || b->mobility != FIXED) && (wants(a, b) || wants(b, a)))
        g_array_append_val(c->pairs, found);
}

static reel_box swept_box(const collider *body)
{
    const reel_box way = reel_box_with(reel_box_around(body->start, 0, 0), body->end);
    return (reel_box){way.left + body->reach.left, way.top + body->reach.top, way.right + body->reach.right,
                      way.bottom + body->reach.bottom};
}

static bool has_left_its_box(const collider *body, reel_box box)
{
    const reel_box now = swept_box(body);
    return now.left < box.left || now.top < box.top || now.right > box.right || now.bottom > box.bottom;
}

// The boxes have room for small pushes, so that the pairs can serve several rounds.
static void find_pairs(reel_collisions *c)
{
    for (uint32_t i = 0; i < c->count; i++) {
        const reel_box reach = c->colliders[i].reach;
        c->boxes[i] = reel_box_grown(swept_box(&c->colliders[i]),
                                     MIN(reach.right - reach.left, reach.bottom - reach.top) / 4);
    }
    g_array_set_size(c->pairs, 0);
    reel_broad_phase_pairs(c->broad_phase, c->boxes, c->count, consider, c);
}

static bool touch(const collider *a, const collider *b, reel_contact *contact)
{
    return reel_sweep_hulls(&a->hull, &b->hull, reel_sub(a->start, b->start), reel_sub(a->end, b->end),
                            contact);
}

// What is not free moves by other means than its velocity, so its real movement counts.
static reel_vec velocity_of(const collider *body)
{
    return body->mobility == FREE ? (reel_vec){body->self->p[REEL_X].velocity, body->self->p[REEL_Y].velocity}
                                  : reel_sub(body->end, body->start);
}

// The part of a push that the body's walls let through.
static reel_vec unblocked(const collider *body, reel_vec push)
{
    const reel_box fence = body->fence;
    return (reel_vec){(push.x < 0 ? body->end.x > fence.left : body->end.x < fence.right) ? push.x : 0,
                      (push.y < 0 ? body->end.y > fence.top : body->end.y < fence.bottom) ? push.y : 0};
}

static void push(collider *body, reel_vec way, double depth, double change, int round)
{
    if (way.x == 0 && way.y == 0)
        return;
    const reel_box room = reel_box_with(body->fence, body->end);
    body->end = (reel_vec){reel_clamp(body->end.x + way.x * depth, room.left, room.right),
                           reel_clamp(body->end.y + way.y * depth, room.top, room.bottom)};
    body->pushed_in = round;
    body->self->p[REEL_X].value = body->end.x;
    body->self->p[REEL_Y].value = body->end.y;
    body->self->p[REEL_X].velocity += way.x * change;
    body->self->p[REEL_Y].velocity += way.y * change;
}

static double resolve_pair(collider *a, collider *b, int round)
{
    reel_contact contact;
    if (!touch(a, b, &contact))
        return 0;
    const reel_vec a_way = unblocked(a, contact.normal), b_way = unblocked(b, reel_mul(contact.normal, -1));
    const double a_ease = a->mobility >= b->mobility ? 1 / a->self->mass : 0,
                 b_ease = b->mobility >= a->mobility ? 1 / b->self->mass : 0;
    // The floor keeps a body that is wedged almost squarely against a wall from being shot out sideways.
    const double ease = MAX(a_ease * reel_dot(a_way, a_way) + b_ease * reel_dot(b_way, b_way),
                            0.1 * MIN(a_ease > 0 ? a_ease : b_ease, b_ease > 0 ? b_ease : a_ease));
    const double bounce = MIN(wants(a, b) ? a->bounce : INFINITY, wants(b, a) ? b->bounce : INFINITY);
    const double closing = -reel_dot(velocity_of(a), a_way) - reel_dot(velocity_of(b), b_way);
    // Bodies that lie on each other under a pull would otherwise keep up a tiny bounce.
    const double pull = fabs(a->self->pull[REEL_X]) + fabs(a->self->pull[REEL_Y]) +
                        fabs(b->self->pull[REEL_X]) + fabs(b->self->pull[REEL_Y]);
    const bool is_resting = bounce < 1 && contact.time == 0 && closing < pull;
    const double change = closing > 0 ? (is_resting ? 1 : 1 + bounce) * closing : 0;
    push(a, reel_mul(a_way, a_ease / ease), contact.depth, change, round);
    push(b, reel_mul(b_way, b_ease / ease), contact.depth, change, round);
    if (closing > 0 && contact.time > 0)
        a->self->bounced = b->self->bounced = 1;
    return contact.depth;
}

static int by_time(const void *left, const void *right)
{
    const pair *a = left, *b = right;
    return (a->time > b->time) - (a->time < b->time);
}

// Resolves the touches in the order in which they happen, and gives the deepest.
static double run_round(reel_collisions *c, int round)
{
    g_array_set_size(c->touches, 0);
    for (guint i = 0; i < c->pairs->len; i++) {
        pair next = g_array_index(c->pairs, pair, i);
        const collider *a = &c->colliders[next.a], *b = &c->colliders[next.b];
        // The last round lets nothing free push back, so that none is left inside a wall.
        const bool is_due = round > MAX_ROUNDS ? a->mobility == FIXED || b->mobility == FIXED
                                               : MAX(a->pushed_in, b->pushed_in) == round - 1;
        reel_contact contact;
        if (is_due && touch(a, b, &contact)) {
            next.time = contact.time;
            g_array_append_val(c->touches, next);
        }
    }
    g_array_sort(c->touches, by_time);
    double deepest = 0;
    for (guint i = 0; i < c->touches->len; i++) {
        const pair *next = &g_array_index(c->touches, pair, i);
        deepest = fmax(deepest, resolve_pair(&c->colliders[next->a], &c->colliders[next->b], round));
    }
    return deepest;
}

// The rounds never quite balance a pile, which would shiver for ever. So a body that loses energy, was still
// being squeezed in a late round, and ends up moving by less than a tick's pull, stays where it was.
static void let_rest(collider *body)
{
    const reel_vec pull = {body->self->pull[REEL_X], body->self->pull[REEL_Y]};
    const reel_vec end = {reel_clamp(body->end.x, body->fence.left, body->fence.right),
                          reel_clamp(body->end.y, body->fence.top, body->fence.bottom)};
    if (body->pushed_in <= SQUEEZED_AFTER_ROUNDS || body->mobility != FREE || !body->with ||
        body->bounce >= 1 || reel_length(reel_sub(end, body->start)) >= 0.9 * reel_length(pull) ||
        reel_length(velocity_of(body)) >= 4 * reel_length(pull))
        return;
    body->self->p[REEL_X] = (reel_property){body->start.x, 0};
    body->self->p[REEL_Y] = (reel_property){body->start.y, 0};
}

bool reel_collisions_resolve(reel_collisions *collisions, const double *before, double *state)
{
    if (!collisions->asked)
        return false;
    gather(collisions, before, state);
    bool pairs_hold = false;
    for (int round = 1; round <= MAX_ROUNDS + 1; round++) {
        if (!pairs_hold)
            find_pairs(collisions);
        if (run_round(collisions, round) < settled_depth)
            break;
        pairs_hold = true;
        for (uint32_t i = 0; pairs_hold && i < collisions->count; i++)
            pairs_hold = collisions->colliders[i].pushed_in != round ||
                         !has_left_its_box(&collisions->colliders[i], collisions->boxes[i]);
    }
    for (uint32_t i = 0; i < collisions->count; i++) {
        let_rest(&collisions->colliders[i]);
        collisions->colliders[i].with = NULL;
    }
    collisions->asked = false;
    return true;
}
