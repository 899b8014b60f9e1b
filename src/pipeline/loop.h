// `--loop seamless`.
#pragma once

#include "pipeline/clip.h"

/// Sets the lap of the part's stages and its duration, and gives the scene's time at which a lap starts that
/// ends as it began, trails included.
/// @param duration The lap that was asked for, or NAN.
bool reel_find_loop(reel_part *part, double duration, const reel_options *options, double *start,
                    GError **error);
