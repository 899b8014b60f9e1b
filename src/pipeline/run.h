// One simulation of a stage: the timeline, the physics and the overlays, tick by tick.
#pragma once

#include "physics/physics.h"
#include "pipeline/clip.h"
#include "timeline/timeline.h"

typedef struct reel_run {
    const reel_stage *stage;
    int64_t tick;           ///< Of `state`, counting on through laps.
    double *state, *before; ///< At tick 0 they are equal.
    double *memory;         ///< The overlays'.
    reel_timeline *timeline;
    reel_physics *physics;
} reel_run;

/// Starts at state 0.
reel_run *reel_run_new(const reel_stage *stage, GError **error);
void reel_run_free(reel_run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_run, reel_run_free)

bool reel_run_advance(reel_run *run, GError **error);

/// At the end of a lap, sets the clock and the pointer back, so that the state is the next lap's first.
bool reel_run_turn_lap(reel_run *run, GError **error);

/// Advances, and lets the caller cancel every so often.
bool reel_run_advance_attended(reel_run *run, const reel_options *options, GError **error);

/// A scene's time in ticks, which is whole if it is within a microsecond of one.
double reel_ticks_at(const reel_scene *scene, double time);
