// SwiftUI's springs, given by a duration, by a response or physically.
#include <math.h>

#include "core/curves/family.h"

enum { DURATION, BOUNCE, RESPONSE, FRACTION, EXTRA_BOUNCE, STIFFNESS, DAMPING, MASS, OVERDAMPING, VELOCITY };
enum { TIMED = 1, RESPONSIVE = 2, PHYSICAL = 4 };

static const reel_curve_param params[] = {
    [DURATION] = {"duration", 0.5, REEL_PERIOD_RANGE, "The undamped period.", TIMED, REEL_PARAM_SECONDS},
    [BOUNCE] = {"bounce", 0, REEL_BOUNCE_RANGE, "0 is critical damping; more rings, less creeps.", TIMED},
    [RESPONSE] = {"response", 0.5, REEL_PERIOD_RANGE, "The undamped period.", RESPONSIVE, REEL_PARAM_SECONDS},
    [FRACTION] = {"dampingFraction", 0.825, REEL_RATIO_RANGE, "The damping ratio.", RESPONSIVE,
                  .alias = "dampingRatio"},
    [EXTRA_BOUNCE] = {"extraBounce", 0, REEL_BOUNCE_RANGE, "Added to a preset's bounce.", TIMED},
    [STIFFNESS] = {"stiffness", NAN, REEL_STIFFNESS_RANGE, "The force for each unit from the target.",
                   PHYSICAL},
    [DAMPING] = {"damping", NAN, REEL_DAMPING_RANGE, "The drag for each unit a second.", PHYSICAL},
    [MASS] = {"mass", 1, REEL_MASS_RANGE, "What the forces move.", PHYSICAL},
    [OVERDAMPING] = {"allowOverDamping", 0, 0, 1, "Whether damping may be more than critical.", PHYSICAL},
    [VELOCITY] = {"initialVelocity", NAN, REEL_VELOCITY_RANGE, "At the start, in whole distances a second.",
                  .alias = "velocity"},
    REEL_UNUSED_PARAM("blendDuration"),
    {0},
};

static const reel_curve_preset presets[] = {
    {"smooth", {0}, TIMED},
    {"snappy", {[BOUNCE] = 0.15}, TIMED},
    {"bouncy", {[BOUNCE] = 0.3}, TIMED},
    {"interactiveSpring", {[RESPONSE] = 0.15, [FRACTION] = 0.86}, RESPONSIVE},
    {"spring"},
    {"interpolatingSpring"},
    {0},
};

static bool swiftui_build(const reel_curve_args *args, reel_curve *curve)
{
    const double *value = args->value;
    curve->launch = value[VELOCITY];
    curve->launch_is_relative = true;
    if (args->ways & TIMED) {
        const double bounce = value[BOUNCE] + value[EXTRA_BOUNCE];
        if (bounce <= -1 || bounce > 1)
            return reel_curve_fail(args->text, args->given[EXTRA_BOUNCE],
                                   "'extraBounce' takes the bounce outside -1 to 1; bring it nearer 0");
        reel_curve_make_oscillator(curve, args->arena, 2 * G_PI / value[DURATION], reel_bounce_ratio(bounce));
    } else if (args->ways & RESPONSIVE) {
        reel_curve_make_oscillator(curve, args->arena, 2 * G_PI / value[RESPONSE], value[FRACTION]);
    } else if (!args->given[STIFFNESS] || !args->given[DAMPING]) {
        return reel_curve_fail(args->text, args->name.start, "SwiftUI has no default '%s'; add one",
                               params[args->given[STIFFNESS] ? DAMPING : STIFFNESS].name);
    } else {
        const double most = value[OVERDAMPING] != 0 ? INFINITY : 2 * sqrt(value[STIFFNESS] * value[MASS]);
        reel_curve_make_mass_spring(curve, args->arena, value[STIFFNESS], fmin(value[DAMPING], most),
                                    value[MASS]);
    }
    return true;
}

const reel_curve_family reel_curve_swiftui = {
    .name = "swiftui",
    .example = "swiftui(duration: 0.5, bounce: 0.3)",
    .params = params,
    .presets = presets,
    .build = swiftui_build,
};
