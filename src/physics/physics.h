// State -> next state.
#pragma once

#include "scene/actor.h"
#include "scene/event.h"

/// NULL-terminated.
extern const reel_kind *const reel_steps[];

/// The working memory of one run. It carries nothing from tick to tick; the state does.
typedef struct reel_physics reel_physics;

/// Fails if a body cannot do what its steps ask.
reel_physics *reel_physics_new(const reel_scene *scene, GError **error);
void reel_physics_free(reel_physics *physics);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_physics, reel_physics_free)

/// Writes state 0.
bool reel_physics_start(const reel_scene *scene, reel_vec pointer, double *state, GError **error);

/// Runs one tick. @p state starts as a copy of @p before, with its tick and time moved on.
bool reel_physics_tick(reel_physics *physics, const double *before, double *state,
                       const reel_pointer_event *events, size_t event_count, GError **error);
