// Reading a state: who is where, and what their formulas see.
#pragma once

#include "scene/scene.h"

/// One copy of a body in one state. With no body, it is the view that overlays and scripts have.
typedef struct reel_actor {
    const reel_scene *scene;
    const reel_body *body;
    reel_scope scope;
} reel_actor;

static inline const reel_world *reel_world_of(const double *state)
{
    return (const reel_world *)state;
}

static inline const reel_body_state *reel_pointer_of(const double *state)
{
    return (const reel_body_state *)(state + REEL_POINTER_SLOT);
}

static inline size_t reel_copy_slot(const reel_body *body, size_t copy)
{
    return body->slot + body->stride * copy;
}

static inline reel_actor reel_actor_at(const reel_scene *scene, const double *state, const reel_body *body,
                                       size_t copy)
{
    const double *self = state + (body ? reel_copy_slot(body, copy) : REEL_POINTER_SLOT);
    const double *previous = body && copy ? self - body->stride : state + REEL_POINTER_SLOT;
    return (reel_actor){
        scene, body, {state, self, previous, copy, (uint64_t)scene->seed, reel_world_of(state)->tick}};
}

static inline reel_actor reel_actor_other(const reel_actor *actor, reel_body_ref ref)
{
    return reel_actor_at(actor->scene, actor->scope.state, ref.body,
                         ref.paired ? actor->scope.copy : ref.copy);
}

static inline const reel_body_state *reel_self(const reel_actor *actor)
{
    return (const reel_body_state *)actor->scope.self;
}

static inline reel_vec reel_position(const reel_body_state *body)
{
    return (reel_vec){body->p[REEL_X].value, body->p[REEL_Y].value};
}

static inline reel_vec reel_pair_eval(const reel_pair *pair, const reel_scope *scope)
{
    return (reel_vec){reel_eval(&pair->x, scope), reel_eval(&pair->y, scope)};
}

/// Appends "ball", or "bead.3".
void reel_actor_name(const reel_actor *actor, GString *text);

const char *reel_property_name(const reel_body *body, int property);

/// From the frame in which the body's x and y are measured to the canvas.
reel_pose reel_actor_frame(const reel_actor *actor);

/// From the body's own shape to the canvas.
reel_pose reel_actor_pose(const reel_actor *actor);

/// Its own and its parents', from 0 to 1.
double reel_actor_opacity(const reel_actor *actor);

/// The radius of a rectangle's corners; 0 for other shapes.
double reel_actor_corner(const reel_actor *actor);

/// The shape's bounds under @p pose, without its stroke.
reel_box reel_actor_bounds(const reel_actor *actor, reel_pose pose);

/// Whether a canvas point is strictly inside the shape.
bool reel_actor_contains(const reel_actor *actor, reel_vec point);

/// One value for each of the target's properties, in the frame that the actor's own are in.
void reel_target_values(const reel_target *target, const reel_actor *actor,
                        double values[REEL_MAX_PROPERTIES]);

/// Where a place is on the canvas.
reel_vec reel_target_point(const reel_target *place, const reel_actor *actor);

/// Writes the state that is shown @p share of the way from @p before to @p after. Flags and jumps stay as
/// before.
void reel_state_blend(const reel_scene *scene, const double *before, const double *after, double share,
                      double *blended);
