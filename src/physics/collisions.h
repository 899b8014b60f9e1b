// Collisions are resolved together, once every body that takes part has moved. Doing so body by body would
// have each run into others that have yet to move.
#pragma once

#include "physics/step.h"

typedef struct reel_collide_args {
    reel_list with; ///< Of reel_body_ref; empty for all.
    reel_formula bounce;
} reel_collide_args;

/// Fails if a body that takes part is concave.
reel_collisions *reel_collisions_new(const reel_scene *scene, GError **error);
void reel_collisions_free(reel_collisions *collisions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_collisions, reel_collisions_free)

/// The last body in the file that takes part; NULL if none does.
const reel_body *reel_collisions_last(const reel_collisions *collisions);

/// Notes that a copy has reached a `collide` step.
void reel_collisions_ask(reel_collisions *collisions, const reel_actor *actor, const reel_list *with,
                         double bounce);

/// Separates and bounces the copies that have asked since the last call. False if none had.
bool reel_collisions_resolve(reel_collisions *collisions, const double *before, double *state);
