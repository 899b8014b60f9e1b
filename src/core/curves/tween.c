// The model behind every tween: a shape, stretched over a duration.
#include <math.h>

#include "core/curves/model.h"

#define DEFAULT_SECONDS 0.5

enum { SAMPLES = 10000, REFINEMENTS = 60 };

static void tween_advance(const reel_curve *curve, reel_track *track, double tick_rate)
{
    const double progress = curve->shape(curve->data, track->ticks / (tick_rate * curve->duration));
    const double value = track->origin + (track->target - track->origin) * progress;
    track->velocity = (value - track->value) * tick_rate;
    track->value = value;
}

static bool is_unsettled(const void *data, double share)
{
    return fabs(reel_curve_progress(data, share) - 1) > REEL_SETTLE_BAND;
}

static double peak_between(const reel_curve *curve, double low, double high)
{
    double peak = -INFINITY;
    for (int i = 0; i < REFINEMENTS; i++) {
        const double third = (high - low) / 3;
        const double left = reel_curve_progress(curve, low + third),
                     right = reel_curve_progress(curve, high - third);
        peak = fmax(peak, fmax(left, right));
        if (left < right)
            low += third;
        else
            high -= third;
    }
    return peak;
}

static reel_curve_figures tween_measure(const reel_curve *curve, double velocity G_GNUC_UNUSED)
{
    const double gap = 1.0 / SAMPLES;
    double peak = -INFINITY, peak_at = 0, unsettled_at = -1;
    for (int i = 0; i <= SAMPLES; i++) {
        const double share = (double)i / SAMPLES, progress = reel_curve_progress(curve, share);
        if (progress > peak) {
            peak = progress;
            peak_at = share;
        }
        if (is_unsettled(curve, share))
            unsettled_at = share;
    }
    peak = fmax(peak, peak_between(curve, peak_at - gap, peak_at + gap));
    const double settled_at =
        unsettled_at < 0 ? 0 : reel_bisect(is_unsettled, curve, unsettled_at, fmin(unsettled_at + gap, 1));
    return (reel_curve_figures){curve->duration > 0 ? peak - 1 : 0, settled_at * curve->duration};
}

void reel_curve_make_tween(reel_curve *curve, reel_tween_shape *shape, const void *data)
{
    curve->advance = tween_advance;
    curve->measure = tween_measure;
    curve->shape = shape;
    curve->data = data;
    curve->duration = DEFAULT_SECONDS;
}
