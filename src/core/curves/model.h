// What a parsed curve is, and the models of motion that the families choose from.
#pragma once

#include "core/curve.h"

/// A curve has settled once it stays within this share of the distance, and is given this long to do so.
#define REEL_SETTLE_BAND 0.01
#define REEL_SETTLE_SECONDS 60.0

/// Absorbs rounding where a tick falls exactly on a jump or on the end.
#define REEL_CURVE_SLACK 1e-9

typedef double reel_tween_shape(const void *data, double share);

struct reel_curve {
    /// Sets the value and velocity for the track's `ticks`, which already count this tick.
    void (*advance)(const reel_curve *curve, reel_track *track, double tick_rate);
    /// The figures from 0 to 1, leaving at @p velocity. NULL where they are found by running the ticks.
    reel_curve_figures (*measure)(const reel_curve *curve, double velocity);
    reel_tween_shape *shape; ///< NULL unless it is a tween.
    const void *data;
    double duration;         ///< When it is put on its target; INFINITY for never.
    double stated_duration;  ///< NAN for none.
    double launch;           ///< The velocity towards the first target, a second; NAN keeps the track's.
    bool launch_is_relative; ///< `launch` counts whole distances, not units.
    bool starts_at_rest;     ///< Every target drops the velocity.
};

/// Makes @p curve a tween of the default duration. @p data must live as long as the curve.
void reel_curve_make_tween(reel_curve *curve, reel_tween_shape *shape, const void *data);

/// Makes @p curve the exact solution of x'' + 2 ratio frequency x' + frequency^2 (x - target) = 0.
void reel_curve_make_oscillator(reel_curve *curve, reel_arena *arena, double frequency, double ratio);

/// The same, for mass x'' + damping x' + stiffness (x - target) = 0.
void reel_curve_make_mass_spring(reel_curve *curve, reel_arena *arena, double stiffness, double damping,
                                 double mass);

/// The damping ratio that Motion, SwiftUI and Flutter mean by a `bounce` above -1.
double reel_bounce_ratio(double bounce);

/// Where @p holds, which is true at @p low and false at @p high, stops being true.
double reel_bisect(bool (*holds)(const void *data, double at), const void *data, double low, double high);
