// spring(): a physical spring, or the tutorials' one, as the `spring`, `friction` and `move` steps do it.
#include <math.h>

#include "core/curves/family.h"

enum { STIFFNESS, DAMPING, MASS, VELOCITY, K, FRICTION };
enum { PHYSICAL = 1, PER_TICK = 2 };

static const reel_curve_param params[] = {
    [STIFFNESS] = {"stiffness", 100, REEL_STIFFNESS_RANGE, "The force for each unit from the target.",
                   PHYSICAL},
    [DAMPING] = {"damping", 10, REEL_DAMPING_RANGE, "The drag for each unit a second.", PHYSICAL},
    [MASS] = {"mass", 1, REEL_MASS_RANGE, "What the forces move.", PHYSICAL},
    [VELOCITY] = {"velocity", NAN, REEL_VELOCITY_RANGE, "At the start, in units a second.", PHYSICAL},
    [K] = {"k", 0.02, 0, 4, "The share of the distance added to the velocity each tick.", PER_TICK},
    [FRICTION] = {"friction", 0.95, 0, 1, "The share of the velocity kept each tick.", PER_TICK},
    {0},
};

typedef struct tick_spring {
    double k, friction;
} tick_spring;

static void tick_spring_advance(const reel_curve *curve, reel_track *track, double tick_rate)
{
    const tick_spring *spring = curve->data;
    // Going through units a second would round, so the last stride is kept unless the velocity was changed.
    double *stride = &track->carried[0];
    if (*stride * tick_rate != track->velocity)
        *stride = track->velocity / tick_rate;
    *stride += (track->target - track->value) * spring->k;
    *stride *= spring->friction;
    track->value += *stride;
    track->velocity = *stride * tick_rate;
}

static bool spring_build(const reel_curve_args *args, reel_curve *curve)
{
    const double *value = args->value;
    if (args->ways & PHYSICAL) {
        reel_curve_make_mass_spring(curve, args->arena, value[STIFFNESS], value[DAMPING], value[MASS]);
        curve->launch = value[VELOCITY];
    } else {
        const tick_spring spring = {value[K], value[FRICTION]};
        curve->advance = tick_spring_advance;
        curve->data = reel_arena_copy(args->arena, &spring, sizeof spring);
    }
    return true;
}

const reel_curve_family reel_curve_spring = {
    .name = "spring",
    .example = "spring(stiffness=170, damping=26) or spring(k=0.02, friction=0.95)",
    .params = params,
    .build = spring_build,
};
