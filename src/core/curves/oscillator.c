// The damped oscillator, solved exactly. With x the offset from the target, x'' + 2a x' + w^2 x = 0 gives
//
//     x(t) = x0 C + (v0 + a x0) S          v(t) = v0 C - (a v0 + w^2 x0) S
//
// where, for r = sqrt|a^2 - w^2|, C and S are e^(-at) times
//
//     cos(rt), sin(rt) / r  underdamped       1, t  critical       cosh(rt), sinh(rt) / r  overdamped.
//
// S tends to t e^(-at) from both sides, so nothing is lost near critical damping.
#include <math.h>

#include "core/curves/model.h"

typedef struct oscillator {
    double decay, frequency_squared, root; ///< a, w^2 and r.
    double slow_decay;                     ///< a - r, when overdamped.
    bool rings;
} oscillator;

typedef struct phase {
    double offset, velocity;
} phase;

// Past e^-200 nothing is left to see, and stopping there keeps slow subnormal numbers out of the state.
#define SPENT 200.0

static phase phase_at(const oscillator *o, phase start, double time)
{
    const double exponent = (o->rings ? o->decay : o->slow_decay) * time;
    if (exponent > SPENT)
        return (phase){0};
    double c = exp(-exponent), s = c;
    if (o->root == 0) {
        s *= time;
    } else if (o->rings) {
        c *= cos(o->root * time);
        s *= sin(o->root * time) / o->root;
    } else {
        // cosh and sinh would overflow, so the slow exponential is taken out of them.
        const double fast = expm1(-2 * o->root * time);
        c *= 1 + fast / 2;
        s *= -fast / (2 * o->root);
    }
    return (phase){start.offset * c + (start.velocity + o->decay * start.offset) * s,
                   start.velocity * c -
                       (o->decay * start.velocity + o->frequency_squared * start.offset) * s};
}

static void oscillator_advance(const reel_curve *curve, reel_track *track, double tick_rate)
{
    const phase start = {track->origin - track->target, track->origin_velocity};
    const phase now = phase_at(curve->data, start, track->ticks / tick_rate);
    track->value = track->target + now.offset;
    track->velocity = now.velocity;
}

typedef struct unit_move {
    const oscillator *spring;
    phase start;
    double end;
} unit_move;

static double offset_at(const unit_move *move, double time)
{
    return phase_at(move->spring, move->start, time).offset;
}

static bool is_unsettled(const void *data, double time)
{
    const unit_move *move = data;
    return time < move->end && fabs(offset_at(move, time)) > REEL_SETTLE_BAND;
}

// When v is first zero; 0 if it never is.
static double first_turn(const oscillator *o, phase start)
{
    const double pull = o->decay * start.velocity + o->frequency_squared * start.offset;
    if (o->rings)
        return fmod(atan2(start.velocity * o->root, pull) + G_PI, G_PI) / o->root;
    const double ratio = start.velocity / pull;
    if (!(ratio > 0 && ratio * o->root < 1))
        return 0;
    return o->root == 0 ? ratio : atanh(ratio * o->root) / o->root;
}

static reel_curve_figures oscillator_measure(const reel_curve *curve, double velocity)
{
    const oscillator *o = curve->data;
    const unit_move move = {o, {-1, velocity}, curve->duration};
    const double turn = first_turn(o, move.start), half_period = o->rings ? G_PI / o->root : 0;
    // Turns alternate in side and shrink, so the peak is one of the first two.
    const double overshoot =
        fmax(offset_at(&move, fmin(turn, move.end)), offset_at(&move, fmin(turn + half_period, move.end)));

    // After the last turn outside the band, the band's edge is crossed just once.
    double last_turn = is_unsettled(&move, turn) ? turn : 0;
    if (o->rings && is_unsettled(&move, turn)) {
        const double ringing = log(fabs(offset_at(&move, turn)) / REEL_SETTLE_BAND) / o->decay;
        last_turn += floor(fmin(ringing, move.end - turn) / half_period) * half_period;
    }
    if (last_turn > REEL_SETTLE_SECONDS || is_unsettled(&move, REEL_SETTLE_SECONDS))
        return (reel_curve_figures){overshoot, NAN};
    return (reel_curve_figures){overshoot, reel_bisect(is_unsettled, &move, last_turn, REEL_SETTLE_SECONDS)};
}

void reel_curve_make_oscillator(reel_curve *curve, reel_arena *arena, double frequency, double ratio)
{
    oscillator *o = reel_arena_array(arena, oscillator, 1);
    o->decay = fabs(ratio) * frequency; // A ratio of -0 would turn "rings for ever" into minus infinity.
    o->frequency_squared = frequency * frequency;
    o->root = frequency * sqrt(fabs((ratio - 1) * (ratio + 1)));
    o->slow_decay = o->frequency_squared / (o->decay + o->root);
    o->rings = ratio < 1;
    curve->advance = oscillator_advance;
    curve->measure = oscillator_measure;
    curve->data = o;
}

void reel_curve_make_mass_spring(reel_curve *curve, reel_arena *arena, double stiffness, double damping,
                                 double mass)
{
    reel_curve_make_oscillator(curve, arena, sqrt(stiffness / mass), damping / (2 * sqrt(stiffness * mass)));
}

double reel_bounce_ratio(double bounce)
{
    return bounce < 0 ? 1 / (1 + bounce) : 1 - bounce;
}
