// Running and measuring a curve. The notation and the families are in curves/.
#include "core/curve.h"

#include <math.h>

#include "core/curves/model.h"

bool reel_curve_is_tween(const reel_curve *curve)
{
    return curve->shape != NULL;
}

double reel_curve_stated_duration(const reel_curve *curve)
{
    return curve->stated_duration;
}

double reel_curve_progress(const reel_curve *tween, double share)
{
    return tween->shape(tween->data, share > 0 ? MIN(share, 1) : 0);
}

void reel_curve_aim(const reel_curve *curve, reel_track *track, double target, bool first)
{
    if (curve->starts_at_rest)
        track->velocity = 0;
    else if (first && !isnan(curve->launch))
        track->velocity = curve->launch * (curve->launch_is_relative ? target - track->value : 1);
    track->target = target;
    track->origin = track->value;
    track->origin_velocity = track->velocity;
    track->ticks = 0;
}

void reel_curve_advance(const reel_curve *curve, reel_track *track, double tick_rate)
{
    track->ticks++;
    if (track->ticks + REEL_CURVE_SLACK < curve->duration * tick_rate) {
        curve->advance(curve, track, tick_rate);
    } else {
        track->value = track->target;
        track->velocity = 0;
    }
}

double reel_bisect(bool (*holds)(const void *data, double at), const void *data, double low, double high)
{
    enum { HALVINGS = 64 };
    for (int i = 0; i < HALVINGS; i++) {
        const double middle = (low + high) / 2;
        if (holds(data, middle))
            low = middle;
        else
            high = middle;
    }
    return high;
}

// Runs for twice the limit, so that a slow swing through the target is not taken for settling.
static reel_curve_figures measure_ticks(const reel_curve *curve, reel_track track, double tick_rate)
{
    reel_curve_figures figures = {0, 1 / tick_rate};
    while (track.ticks < 2 * REEL_SETTLE_SECONDS * tick_rate) {
        reel_curve_advance(curve, &track, tick_rate);
        const double past = track.value / track.target - 1;
        figures.overshoot = fmax(figures.overshoot, past);
        if (fabs(past) > REEL_SETTLE_BAND)
            figures.settle_time = (track.ticks + 1) / tick_rate;
    }
    return figures;
}

reel_curve_figures reel_curve_measure(const reel_curve *curve, double distance, double tick_rate)
{
    reel_track track = {0};
    reel_curve_aim(curve, &track, distance != 0 ? distance : 1, true);
    const reel_curve_figures raw = curve->measure ? curve->measure(curve, track.velocity / track.target)
                                                  : measure_ticks(curve, track, tick_rate);
    return (reel_curve_figures){raw.overshoot > REEL_CURVE_SLACK ? raw.overshoot : 0,
                                raw.settle_time <= REEL_SETTLE_SECONDS ? raw.settle_time : NAN};
}
