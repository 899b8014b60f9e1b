// Android's SpringForce and Jetpack Compose's spring(), which differ only in their default damping.
#include <math.h>

#include "core/curves/family.h"

enum { STIFFNESS, RATIO, VELOCITY };

static const reel_curve_constant stiffnesses[] = {
    {"StiffnessVeryLow", 50},  {"StiffnessLow", 200},    {"StiffnessMediumLow", 400},
    {"StiffnessMedium", 1500}, {"StiffnessHigh", 10000}, {0},
};

static const reel_curve_constant ratios[] = {
    {"DampingRatioHighBouncy", 0.2},
    {"DampingRatioMediumBouncy", 0.5},
    {"DampingRatioLowBouncy", 0.75},
    {"DampingRatioNoBouncy", 1},
    {0},
};

// clang-format off
#define PARAMS(default_ratio, velocity_alias) { \
    [STIFFNESS] = {"stiffness", 1500, REEL_STIFFNESS_RANGE, "For a mass of 1.", .constants = stiffnesses}, \
    [RATIO] = {"dampingRatio", default_ratio, REEL_RATIO_RANGE, "1 is critical.", .constants = ratios}, \
    [VELOCITY] = {"velocity", NAN, REEL_VELOCITY_RANGE, "In units a second.", .alias = (velocity_alias)}, \
    REEL_UNUSED_PARAM("visibilityThreshold"), \
    {0}, \
}
// clang-format on

static const reel_curve_param android_params[] = PARAMS(0.5, "startVelocity");
static const reel_curve_param compose_params[] = PARAMS(1, "initialVelocity");

// These constructors are Compose's, so they bring its default with them.
static const reel_curve_preset presets[] = {{"spring", {[RATIO] = 1}}, {"SpringSpec", {[RATIO] = 1}}, {0}};

static bool android_build(const reel_curve_args *args, reel_curve *curve)
{
    reel_curve_make_oscillator(curve, args->arena, sqrt(args->value[STIFFNESS]), args->value[RATIO]);
    curve->launch = args->value[VELOCITY];
    return true;
}

const reel_curve_family reel_curve_android = {
    .name = "android",
    .example = "android(stiffness=200, dampingRatio=0.5)",
    .params = android_params,
    .presets = presets,
    .build = android_build,
};

const reel_curve_family reel_curve_compose = {
    .name = "compose",
    .example = "compose(stiffness=200, dampingRatio=0.5)",
    .params = compose_params,
    .presets = presets,
    .build = android_build,
};
