// The tutorials' easing: a share of the remaining distance each tick, as the `ease` step does it.
#include <math.h>

#include "core/curves/family.h"

enum { RATE };

static const reel_curve_param params[] = {
    [RATE] = {"rate", NAN, 0, 1, "The share of the remaining distance covered each tick."},
    {0},
};

static void lerp_advance(const reel_curve *curve, reel_track *track, double tick_rate)
{
    const double *rate = curve->data;
    const double stride = (track->target - track->value) * *rate;
    track->value += stride;
    track->velocity = stride * tick_rate;
}

static bool lerp_build(const reel_curve_args *args, reel_curve *curve)
{
    curve->advance = lerp_advance;
    curve->data = reel_arena_copy(args->arena, &args->value[RATE], sizeof(double));
    return true;
}

const reel_curve_family reel_curve_lerp = {
    .name = "lerp",
    .example = "lerp(0.05)",
    .params = params,
    .positional = 1,
    .build = lerp_build,
};
