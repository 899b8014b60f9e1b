// Where shapes are: poses, bounds and hit tests.
#include "scene/actor.h"
#include "scene/compile.h"

reel_pose reel_actor_frame(const reel_actor *actor)
{
    if (!actor->body->parent.body)
        return REEL_NO_POSE;
    const reel_actor parent = reel_actor_other(actor, actor->body->parent);
    return reel_actor_pose(&parent);
}

reel_pose reel_actor_pose(const reel_actor *actor)
{
    const reel_body_state *self = reel_self(actor);
    const double angle = self->p[REEL_ANGLE].value, scale = self->p[REEL_SCALE].value;
    reel_pose pose = {reel_position(self), {scale, 0}};
    if (angle != 0) {
        const double radians = fmod(angle, 360) * G_PI / 180;
        pose.axis = (reel_vec){scale * cos(radians), scale * sin(radians)};
    }
    return actor->body->parent.body ? reel_pose_within(reel_actor_frame(actor), pose) : pose;
}

double reel_actor_opacity(const reel_actor *actor)
{
    const double own = reel_clamp(reel_self(actor)->p[REEL_OPACITY].value, 0, 1);
    if (!actor->body->parent.body)
        return own;
    const reel_actor parent = reel_actor_other(actor, actor->body->parent);
    return own * reel_actor_opacity(&parent);
}

static reel_vec half_size(const reel_body_state *self)
{
    return (reel_vec){fmax(self->p[REEL_W].value, 0) / 2, fmax(self->p[REEL_H].value, 0) / 2};
}

double reel_actor_corner(const reel_actor *actor)
{
    const reel_vec half = half_size(reel_self(actor));
    reel_scope scope = actor->scope;
    scope.tick = 0;
    return actor->body->shape == REEL_RECT
               ? reel_clamp(reel_eval(&actor->body->corner, &scope), 0, fmin(half.x, half.y))
               : 0;
}

reel_box reel_actor_bounds(const reel_actor *actor, reel_pose pose)
{
    const reel_body *body = actor->body;
    const reel_body_state *self = reel_self(actor);
    const double scale = pose.axis.y == 0 ? fabs(pose.axis.x) : reel_length(pose.axis);
    if (body->shape == REEL_CIRCLE) {
        const double diameter = 2 * MAX(self->p[REEL_RADIUS].value, 0) * scale;
        return reel_box_around(pose.origin, diameter, diameter);
    }
    if (body->shape == REEL_POLYGON) {
        reel_box box = REEL_EMPTY_BOX;
        for (size_t i = 0; i < body->polygon.count; i++)
            box = reel_box_with(box, reel_pose_apply(pose, body->polygon.points[i]));
        return box;
    }
    const double corner = reel_actor_corner(actor);
    const reel_vec core = reel_sub(half_size(self), (reel_vec){corner, corner});
    return reel_box_grown(reel_pose_box(pose, (reel_box){-core.x, -core.y, core.x, core.y}), corner * scale);
}

// By the non-zero winding rule, as it is filled. A point on an edge is outside.
static bool polygon_contains(const reel_polygon *polygon, reel_vec point)
{
    int winding = 0;
    for (size_t i = 0; i < polygon->count; i++) {
        const reel_vec a = reel_sub(polygon->points[i], point);
        const reel_vec b = reel_sub(polygon->points[(i + 1) % polygon->count], point);
        const double side = reel_cross(a, b);
        if (side == 0 && reel_dot(a, b) <= 0)
            return false;
        winding += (a.y <= 0 && b.y > 0 && side > 0) - (a.y > 0 && b.y <= 0 && side < 0);
    }
    return winding != 0;
}

bool reel_actor_contains(const reel_actor *actor, reel_vec point)
{
    const reel_pose pose = reel_actor_pose(actor);
    if (pose.axis.x == 0 && pose.axis.y == 0)
        return false;
    const reel_vec local = reel_pose_undo(pose, point);
    if (actor->body->shape == REEL_CIRCLE)
        return reel_length(local) < reel_self(actor)->p[REEL_RADIUS].value;
    if (actor->body->shape == REEL_POLYGON)
        return polygon_contains(&actor->body->polygon, local);
    const reel_vec half = half_size(reel_self(actor));
    const double corner = reel_actor_corner(actor);
    const reel_vec past_core = {fabs(local.x) - half.x + corner, fabs(local.y) - half.y + corner};
    return past_core.x < corner && past_core.y < corner &&
           (past_core.x <= 0 || past_core.y <= 0 || reel_length(past_core) < corner);
}

// Convex: it always turns the same way, and only once round.
bool reel_polygon_is_convex(const reel_vec *points, size_t count)
{
    double turned = 0, unsigned_turned = 0;
    reel_vec last = {0, 0};
    for (size_t i = 0; count > 0 && i < 2 * count; i++) {
        const reel_vec edge = reel_sub(points[(i + 1) % count], points[i % count]);
        if (edge.x == 0 && edge.y == 0)
            continue;
        if (i >= count) {
            const double turn = atan2(reel_cross(last, edge), reel_dot(last, edge));
            turned += turn;
            unsigned_turned += fabs(turn);
        }
        last = edge;
    }
    return fabs(fabs(turned) - 2 * G_PI) < 1e-6 && fabs(unsigned_turned - 2 * G_PI) < 1e-6;
}
