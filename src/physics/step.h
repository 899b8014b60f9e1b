// What a step is, and what it is given.
#pragma once

#include "physics/physics.h"

typedef struct reel_collisions reel_collisions;

/// A change of the button in this tick.
typedef struct reel_click {
    reel_pointer_event event;
    const double *taker; ///< The slots of the copy that a press hit, or NULL.
} reel_click;

/// One copy's run through its steps in one tick.
typedef struct reel_turn {
    reel_actor actor;
    reel_body_state *self;
    const reel_body_state *before;
    double *slots; ///< The running step's own.
    const reel_click *clicks;
    size_t click_count;
    reel_collisions *collisions;
    reel_vec moved; ///< What `move` added to x and y.
    bool gripped;   ///< A `grab` ran, so `held` is up to date.
    bool faulty;    ///< A formula was not finite.
    size_t next;    ///< The step to run next.
} reel_turn;

typedef enum reel_flow {
    REEL_CONTINUE,
    REEL_STOP, ///< Skips the later steps.
    REEL_WAIT, ///< The later steps run once the collisions are resolved.
} reel_flow;

typedef enum reel_move_place { REEL_MOVE_ANYWHERE, REEL_MOVE_BEFORE, REEL_MOVE_AFTER } reel_move_place;

typedef struct reel_step_type {
    reel_kind kind;
    reel_flow (*run)(const void *args, reel_turn *turn);
    /// Where this step wants an implied `move`. May be NULL.
    reel_move_place (*places_move)(const void *args);
    bool runs_while_held;
} reel_step_type;

extern const reel_step_type reel_step_move, reel_step_collide;

static inline double reel_turn_eval(reel_turn *turn, const reel_formula *formula)
{
    return reel_eval_checked(formula, &turn->actor.scope, &turn->faulty);
}

/// Adds a property to `jumped` or `driven`.
static inline void reel_mark(double *set, int property)
{
    *set = (double)((uint64_t)*set | (uint64_t)1 << property);
}

static inline void reel_turn_pull(reel_turn *turn, int axis, double acceleration)
{
    turn->self->p[axis].velocity += acceleration;
    turn->self->pull[axis] += acceleration;
}

/// How far the shape reaches from its position, to the left and up (negative) and to the right and down.
static inline reel_box reel_turn_reach(const reel_turn *turn)
{
    return reel_actor_bounds(&turn->actor, (reel_pose){.axis = reel_actor_pose(&turn->actor).axis});
}

/// Where the position of a shape with that reach may go, between the canvas's edges that are in the set.
static inline reel_box reel_fence(const reel_scene *scene, reel_box reach, unsigned edges)
{
    return (reel_box){edges & 1 ? -reach.left : -INFINITY, edges & 2 ? -reach.top : -INFINITY,
                      edges & 4 ? scene->canvas.size.x - reach.right : INFINITY,
                      edges & 8 ? scene->canvas.size.y - reach.bottom : INFINITY};
}

/// Whether every property and velocity is finite; if not, it fails, naming the body, @p step and the tick.
bool reel_check_finite(const reel_actor *actor, const char *step, reel_pos pos, GError **error);

/// Sets `inside`, and `hover` where formulas use it.
void reel_sense_pointer(const reel_scene *scene, double *state);
