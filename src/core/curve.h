// Curves: tweens, the tutorials' per-tick forms, exact springs and the libraries' springs, in one notation.
#pragma once

#include "core/formula.h"

typedef struct reel_curve reel_curve;

/// One value on its way along a curve. It holds only doubles, so that it can live in the state.
typedef struct reel_track {
    double value;
    double velocity; ///< Units a second.
    double target;
    double origin, origin_velocity; ///< As they were when the target was set.
    double ticks;                   ///< Since the target was set.
    double carried[2];              ///< The curve's own, from tick to tick.
} reel_track;

/// The curve lives in the compiler's arena. Variables in @p text must already be replaced.
const reel_curve *reel_curve_parse(reel_compiler *compiler, const char *text, reel_pos pos);

/// Whether it has a fixed length and shape, so that reel_curve_progress applies.
bool reel_curve_is_tween(const reel_curve *curve);

/// The duration written after a tween, in seconds; NAN if there was none.
double reel_curve_stated_duration(const reel_curve *curve);

/// A tween's share of the distance, at a share from 0 to 1 of its time.
double reel_curve_progress(const reel_curve *tween, double share);

/// Sets off from the track's value and velocity: a tween starts again, a spring keeps its velocity.
/// @param first Whether this is the first target, to which a curve's own `velocity` argument applies.
void reel_curve_aim(const reel_curve *curve, reel_track *track, double target, bool first);

/// Moves the track on by one tick, updating its value and velocity.
void reel_curve_advance(const reel_curve *curve, reel_track *track, double tick_rate);

typedef struct reel_curve_figures {
    double overshoot;   ///< As a fraction of the distance.
    double settle_time; ///< Seconds until it stays within 1% of the distance; NAN past 60 s.
} reel_curve_figures;

/// The figures for a move from rest over @p distance units, which matters only to a `velocity` argument.
reel_curve_figures reel_curve_measure(const reel_curve *curve, double distance, double tick_rate);
