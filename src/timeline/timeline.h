// Scripts and recordings -> pointer events, tick by tick.
#pragma once

#include "scene/actor.h"
#include "scene/event.h"

/// Events up to this many seconds after a tick belong to it.
#define REEL_TICK_SLACK 1e-6

/// NULL-terminated.
extern const reel_kind *const reel_verbs[];

typedef struct reel_timeline reel_timeline;

/// @param samples Of reel_sample, to replay in place of the script; more may be appended later. May be NULL.
/// @param closes Whether the pointer finally lets go and returns to its start, for a seamless loop.
reel_timeline *reel_timeline_new(const reel_scene *scene, const GArray *samples, bool closes, GError **error);
void reel_timeline_free(reel_timeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_timeline, reel_timeline_free)

/// The time of the pointer's last act, its return included.
double reel_timeline_end(const reel_timeline *timeline);

/// Goes back to time 0, and gives where the pointer starts.
reel_vec reel_timeline_rewind(reel_timeline *timeline);

/// The events up to @p time, as reel_pointer_event, valid until the next call. NULL if a position is not
/// finite.
/// @param before The state in which a script finds its targets.
const GArray *reel_timeline_advance(reel_timeline *timeline, const double *before, double time,
                                    GError **error);
