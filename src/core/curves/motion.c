// Motion's (formerly Framer Motion's) spring, given physically, by a visual duration or by a duration.
#include <math.h>

#include "core/curves/family.h"

enum { STIFFNESS, DAMPING, MASS, VISUAL_DURATION, DURATION, BOUNCE, VELOCITY };
enum { PHYSICAL = 1, TIMED = 2, VISUAL = 4 };

static const reel_curve_constant types[] = {{"spring", 1}, {0}};

static const reel_curve_param params[] = {
    [STIFFNESS] = {"stiffness", 100, REEL_STIFFNESS_RANGE, "The force for each unit from the target.",
                   PHYSICAL},
    [DAMPING] = {"damping", 10, REEL_DAMPING_RANGE, "The drag for each unit a second.", PHYSICAL},
    [MASS] = {"mass", 1, REEL_MASS_RANGE, "What the forces move.", PHYSICAL},
    [VISUAL_DURATION] = {"visualDuration", NAN, REEL_PERIOD_RANGE, "When it seems to arrive.", VISUAL,
                         REEL_PARAM_SECONDS},
    [DURATION] = {"duration", 0.8, 0.01, 10, "When it is put on the target.", TIMED, REEL_PARAM_SECONDS},
    [BOUNCE] = {"bounce", 0.3, -1, 1, "0 is critical damping; more rings, less creeps.", TIMED | VISUAL},
    [VELOCITY] = {"velocity", NAN, REEL_VELOCITY_RANGE, "At the start, in units a second.",
                  PHYSICAL | VISUAL},
    {"type", .doc = "Only a spring.", .kind = REEL_PARAM_WORD, .constants = types},
    {"transition", .doc = "The arguments, as a component has them.", .kind = REEL_PARAM_NESTED},
    REEL_UNUSED_PARAM("restDelta"),
    REEL_UNUSED_PARAM("restSpeed"),
    {"ease", .doc = "write the tween itself, as in ease-out 300ms", .kind = REEL_PARAM_REFUSED},
    {"delay", .doc = "put it beside 'curve' in the animate step", .kind = REEL_PARAM_REFUSED},
    {0},
};

// Motion holds the damping ratio between this and its inverse.
#define LEAST_RATIO 0.05
// The share of the distance that is left when a `duration` ends.
#define LEFT_AT_END 0.001

typedef struct approach {
    double ratio, left;
} approach;

// For a ratio of 1 or more, from rest. `angle` is the frequency times the time.
static double share_left(double ratio, double angle)
{
    const double root = sqrt(ratio * ratio - 1), slow = ratio - root;
    return exp(-slow * angle) * (1 + slow * (root > 0 ? -expm1(-2 * root * angle) / (2 * root) : angle));
}

static bool is_short(const void *data, double angle)
{
    const approach *goal = data;
    return share_left(goal->ratio, angle) > goal->left;
}

static double angle_leaving(double ratio, double left)
{
    return reel_bisect(is_short, &(approach){ratio, left}, 0, 1000);
}

// An overdamped spring is sped up until it is as far along as a critical one would be.
static double visual_angle(double ratio)
{
    const double critical = 2 * G_PI / 1.2;
    return ratio > 1 ? angle_leaving(ratio, share_left(1, critical)) : critical;
}

static double timed_angle(double ratio)
{
    return ratio >= 1 ? angle_leaving(ratio, LEFT_AT_END)
                      : log(ratio / (LEFT_AT_END * sqrt(1 - ratio * ratio))) / ratio;
}

// Motion keeps the exponentials of a very heavily damped spring from overflowing by freezing them after a
// limit. From then on what is left dies away at the full rate of decay, in a few milliseconds.
typedef struct cut_spring {
    reel_curve exact;
    double limit, decay;
} cut_spring;

static void cut_spring_advance(const reel_curve *curve, reel_track *track, double tick_rate)
{
    const cut_spring *spring = curve->data;
    reel_track frozen = *track;
    frozen.ticks = fmin(track->ticks, spring->limit * tick_rate);
    spring->exact.advance(&spring->exact, &frozen, tick_rate);
    const double left = exp(-spring->decay * (track->ticks - frozen.ticks) / tick_rate);
    track->value = track->target + (frozen.value - track->target) * left;
    track->velocity = frozen.velocity * left;
}

static void cut_if_heavily_damped(const reel_curve_args *args, reel_curve *curve)
{
    const double *value = args->value;
    const double decay = value[DAMPING] / (2 * value[MASS]);
    const double root = sqrt(fmax(decay * decay - value[STIFFNESS] / value[MASS], 0));
    if (root < 1000)
        return;
    const cut_spring spring = {*curve, 300 / root, decay};
    curve->data = reel_arena_copy(args->arena, &spring, sizeof spring);
    curve->advance = cut_spring_advance;
    curve->measure = NULL;
}

static bool motion_build(const reel_curve_args *args, reel_curve *curve)
{
    const double *value = args->value;
    const double ratio = fmax(reel_bounce_ratio(fmax(value[BOUNCE], LEAST_RATIO - 1)), LEAST_RATIO);
    curve->launch = value[VELOCITY];
    if (args->ways & PHYSICAL) {
        reel_curve_make_mass_spring(curve, args->arena, value[STIFFNESS], value[DAMPING], value[MASS]);
        cut_if_heavily_damped(args, curve);
    } else if (args->ways & TIMED) {
        reel_curve_make_oscillator(curve, args->arena, timed_angle(ratio) / value[DURATION], ratio);
        curve->duration = value[DURATION];
        curve->starts_at_rest = true;
    } else if (!args->given[VISUAL_DURATION]) {
        return reel_curve_fail(
            args->text, args->given[VELOCITY],
            "Motion ignores 'velocity' beside 'bounce' alone; add a visualDuration, or remove it");
    } else if (!args->given[BOUNCE]) {
        return reel_curve_fail(args->text, args->given[VISUAL_DURATION],
                               "Motion ignores 'visualDuration' without 'bounce'; add bounce: 0, or write "
                               "motion() for the default spring that it plays instead");
    } else {
        reel_curve_make_oscillator(curve, args->arena, visual_angle(ratio) / value[VISUAL_DURATION], ratio);
    }
    return true;
}

const reel_curve_family reel_curve_motion = {
    .name = "motion",
    .example = "motion(visualDuration: 0.5, bounce: 0.25)",
    .params = params,
    .build = motion_build,
};
