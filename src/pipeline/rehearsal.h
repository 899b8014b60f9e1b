// Simulating ahead of the render, to learn how long a scene lasts and what its plots will span.
#pragma once

#include "pipeline/clip.h"

typedef struct reel_natural_length {
    double seconds;
    double pointer_seconds;
    bool still_moving; ///< It had not settled 10 s after the pointer ended.
} reel_natural_length;

/// What `duration: auto` gives for all of a part's panels.
bool reel_rehearse_length(const reel_part *part, const reel_options *options, reel_natural_length *length,
                          GError **error);

/// Gives the stages that need them their overlays' memory as it is after @p seconds.
bool reel_rehearse_endings(reel_arena *arena, const reel_part *part, double seconds,
                           const reel_options *options, GError **error);

/// The last body that looks different in the two states, or NULL. A body that is out of sight in both does
/// not.
/// @param tolerance In the scene's units.
/// @param catch_up Whether to copy such bodies into @p anchor, so that slow changes add up.
const reel_body *reel_visible_change(const reel_scene *scene, double *anchor, const double *state,
                                     double tolerance, bool catch_up, int *trail_ticks);
