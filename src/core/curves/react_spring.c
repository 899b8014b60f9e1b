// react-spring, integrator and all. Each frame it takes ceil(frame length) semi-implicit Euler steps of 1 ms,
// which is 17 at 60 Hz. We take those 1020 steps a second at any tick rate, and interpolate between them.
#include <math.h>

#include "core/curves/family.h"

enum { TENSION, FRICTION, MASS, FREQUENCY, DAMPING, VELOCITY, CLAMP_AT_TARGET, BOUNCE };
enum { PHYSICAL = 1, PERIODIC = 2 };

static const reel_curve_param params[] = {
    [TENSION] = {"tension", 170, REEL_STIFFNESS_RANGE, "The stiffness.", PHYSICAL},
    [FRICTION] = {"friction", 26, REEL_DAMPING_RANGE, "The damping.", PHYSICAL},
    [MASS] = {"mass", 1, REEL_MASS_RANGE, "What the forces move."},
    [FREQUENCY] = {"frequency", NAN, 0.01, 60, "The undamped period, despite its name.", PERIODIC,
                   REEL_PARAM_SECONDS},
    [DAMPING] = {"damping", 1, REEL_RATIO_RANGE, "The damping ratio, beside a frequency.", PERIODIC},
    [VELOCITY] = {"velocity", NAN, REEL_VELOCITY_RANGE, "At the start, in units a millisecond."},
    [CLAMP_AT_TARGET] = {"clamp", 0, 0, 1, "Whether it stops on reaching the target."},
    [BOUNCE] = {"bounce", NAN, 0, 1, "The share of its speed with which it rebounds from the target."},
    {"config", .doc = "The arguments, as a hook has them.", .kind = REEL_PARAM_NESTED},
    REEL_UNUSED_PARAM("precision"),
    REEL_UNUSED_PARAM("restVelocity"),
    {"duration", .doc = "that makes it a tween, so write one, as in linear 300ms",
     .kind = REEL_PARAM_REFUSED},
    {"easing", .doc = "write the tween itself, as in easeOutCubic 300ms", .kind = REEL_PARAM_REFUSED},
    {"decay", .doc = "a decay has no target, so use the friction step", .kind = REEL_PARAM_REFUSED},
    {0},
};

static const reel_curve_preset presets[] = {
    {"default", {170, 26}, PHYSICAL},
    {"gentle", {120, 14}, PHYSICAL},
    {"wobbly", {180, 12}, PHYSICAL},
    {"stiff", {210, 20}, PHYSICAL},
    {"slow", {280, 60}, PHYSICAL},
    {"molasses", {280, 120}, PHYSICAL},
    {0},
};

#define STEP_SECONDS 0.001
#define STEPS_A_SECOND 1020.0
// Below this nothing is left to see, and stopping there keeps slow subnormal numbers out of the state.
#define SPENT 1e-90

typedef struct integrator {
    double pull,
        kept;       ///< Each step, the stride gains pull times the distance and keeps this share of itself.
    double rebound; ///< NAN passes through the target.
} integrator;

typedef struct step_state {
    double offset, stride;
} step_state;

// `side` is the sign of an offset that is past the target.
static step_state take_step(const integrator *spring, step_state now, double side)
{
    if (!isnan(spring->rebound) && now.offset * side >= 0)
        now = (step_state){0, -now.stride * spring->rebound};
    now.stride = now.stride * spring->kept - now.offset * spring->pull;
    now.offset += now.stride;
    return now;
}

static void react_spring_advance(const reel_curve *curve, reel_track *track, double tick_rate)
{
    const integrator *spring = curve->data;
    const bool rising =
        track->origin == track->target ? track->origin_velocity > 0 : track->origin < track->target;
    const double side = rising ? 1 : -1;
    const double due = track->ticks * STEPS_A_SECOND / tick_rate;
    const double part = due - floor(due);
    const int steps = (int)(floor(due) - floor(fmax(track->ticks - 1, 0) * STEPS_A_SECOND / tick_rate));

    step_state now = {track->carried[0], track->carried[1]};
    if (track->ticks <= 1)
        now = (step_state){track->origin - track->target, track->origin_velocity / STEPS_A_SECOND};
    for (int i = 0; i < steps; i++)
        now = take_step(spring, now, side);
    if (fabs(now.offset) + fabs(now.stride) < SPENT)
        now = (step_state){0};
    track->carried[0] = now.offset;
    track->carried[1] = now.stride;

    const step_state next = take_step(spring, now, side);
    track->value = track->target + now.offset + (next.offset - now.offset) * part;
    track->velocity = (now.stride + (next.stride - now.stride) * part) * STEPS_A_SECOND;
}

static bool react_spring_build(const reel_curve_args *args, reel_curve *curve)
{
    const double *value = args->value;
    const bool clamped = value[CLAMP_AT_TARGET] != 0;
    if (args->given[DAMPING] && !args->given[FREQUENCY])
        return reel_curve_fail(
            args->text, args->given[DAMPING],
            "react-spring ignores 'damping' without 'frequency'; add one, or write 'friction'");
    if (clamped && args->given[BOUNCE])
        return reel_curve_fail(args->text, args->given[BOUNCE],
                               "react-spring ignores 'bounce' beside 'clamp'; remove one of them");

    double stiffness = value[TENSION] / value[MASS], damping = value[FRICTION] / value[MASS];
    if (args->given[FREQUENCY]) {
        const double frequency = 2 * G_PI / value[FREQUENCY];
        stiffness = frequency * frequency;
        damping = 2 * value[DAMPING] * frequency;
    }
    const integrator spring = {stiffness * STEP_SECONDS * STEP_SECONDS, 1 - damping * STEP_SECONDS,
                               clamped ? 0 : value[BOUNCE]};
    if (spring.pull >= 2 * (1 + spring.kept))
        return reel_curve_fail(
            args->text, args->name.start,
            "react-spring's 1 ms steps blow up on a spring this stiff or this damped; soften "
            "it, or use spring(stiffness=, damping=, mass=), which is exact");
    curve->advance = react_spring_advance;
    curve->data = reel_arena_copy(args->arena, &spring, sizeof spring);
    curve->launch = value[VELOCITY] * STEPS_A_SECOND;
    return true;
}

const reel_curve_family reel_curve_react_spring = {
    .name = "react-spring",
    .example = "react-spring(tension: 180, friction: 12)",
    .params = params,
    .presets = presets,
    .build = react_spring_build,
};
