// Flutter's SpringDescription, by any of its three constructors.
#include <math.h>

#include "core/curves/family.h"

enum { STIFFNESS, MASS, DAMPING, RATIO, DURATION, BOUNCE, VELOCITY };
enum { TIMED = 1, BY_RATIO = 2, PHYSICAL = 4 };

static const reel_curve_param params[] = {
    [STIFFNESS] = {"stiffness", NAN, REEL_STIFFNESS_RANGE, "The force for each unit from the target.",
                   BY_RATIO | PHYSICAL},
    [MASS] = {"mass", 1, REEL_MASS_RANGE, "What the forces move.", BY_RATIO | PHYSICAL},
    [DAMPING] = {"damping", NAN, REEL_DAMPING_RANGE, "The drag for each unit a second.", PHYSICAL},
    [RATIO] = {"ratio", 1, REEL_RATIO_RANGE, "The damping ratio.", BY_RATIO},
    [DURATION] = {"duration", 0.5, REEL_PERIOD_RANGE, "The undamped period.", TIMED, REEL_PARAM_SECONDS},
    [BOUNCE] = {"bounce", 0, REEL_BOUNCE_RANGE, "0 is critical damping; more rings, less creeps.", TIMED},
    [VELOCITY] = {"velocity", NAN, REEL_VELOCITY_RANGE, "At the start, in units a second."},
    {0},
};

static const reel_curve_preset presets[] = {
    {"SpringDescription"},
    {"withDampingRatio", .ways = BY_RATIO},
    {"withDurationAndBounce", .ways = TIMED},
    {0},
};

static bool flutter_build(const reel_curve_args *args, reel_curve *curve)
{
    const double *value = args->value;
    curve->launch = value[VELOCITY];
    if (args->ways & TIMED)
        reel_curve_make_oscillator(curve, args->arena, 2 * G_PI / value[DURATION],
                                   reel_bounce_ratio(value[BOUNCE]));
    else if (!args->given[STIFFNESS])
        return reel_curve_fail(args->text, args->name.start, "Flutter has no default 'stiffness'; add one");
    else if (args->ways & BY_RATIO)
        reel_curve_make_oscillator(curve, args->arena, sqrt(value[STIFFNESS] / value[MASS]), value[RATIO]);
    else
        reel_curve_make_mass_spring(curve, args->arena, value[STIFFNESS], value[DAMPING], value[MASS]);
    return true;
}

const reel_curve_family reel_curve_flutter = {
    .name = "flutter",
    .example = "flutter(mass: 1, stiffness: 100, damping: 10)",
    .params = params,
    .presets = presets,
    .build = flutter_build,
};
