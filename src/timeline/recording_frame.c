// Cuts, retimes and scales a recording for a scene. Which gaps glide and which hold is decided on the
// recording's own clock, and samples are added wherever the new clock would decide otherwise.
#include <math.h>

#include "core/limits.h"
#include "timeline/recording.h"

/// The share of the canvas's shorter side that is left free around a bounding box.
#define FIT_MARGIN 0.05
/// Seconds between the samples that keep a slowed glide gliding.
#define GLIDE_STEP (REEL_GLIDE_GAP * 2 / 3)

/// With the slack that replay allows for rounding.
static bool glides(double gap)
{
    return gap <= REEL_GLIDE_GAP + 1e-6;
}

static bool same_place(const reel_sample *a, const reel_sample *b)
{
    return a->x == b->x && a->y == b->y;
}

/// The pointer at @p time, between two neighbouring samples.
static reel_sample between(const reel_sample *before, const reel_sample *after, double time, bool glide)
{
    const double share = glide ? (time - before->time) / (after->time - before->time) : 0;
    return (reel_sample){time, before->x + (after->x - before->x) * share,
                         before->y + (after->y - before->y) * share, before->down};
}

typedef struct retiming {
    const reel_framing *framing;
    GArray *samples;
    double elapsed; ///< The last sample's time before idle stretches were cut.
    double idle;    ///< How long nothing has changed.
    double removed;
} retiming;

static void append(retiming *take, reel_sample next, bool glide)
{
    const bool first = take->samples->len == 0;
    const reel_sample last = first ? (reel_sample){0, next.x, next.y, false}
                                   : g_array_index(take->samples, reel_sample, take->samples->len - 1);
    const bool moves = !same_place(&last, &next);
    const double elapsed = (next.time - take->framing->from) / take->framing->speed;
    const double wait = glide && moves ? 0 : elapsed - take->elapsed;
    take->removed += fmax(0, wait - fmax(0, take->framing->max_idle - take->idle));
    take->idle = moves || next.down != last.down ? 0 : take->idle + wait;
    take->elapsed = elapsed;
    next.time = fmax(elapsed - take->removed, last.time);

    const double gap = next.time - last.time;
    if (moves && !glide && glides(gap)) {
        const reel_sample held = between(&last, &next, next.time, false);
        g_array_append_val(take->samples, held);
    } else if (moves && glide && !glides(gap)) {
        // No clip reaches past the limit, which bounds what a tiny speed can add.
        const double step = gap / ceil(gap / GLIDE_STEP);
        const double end = fmin(next.time - step / 2, REEL_MAX_SECONDS);
        for (int i = 1; last.time + i * step < end; i++) {
            const reel_sample passing = between(&last, &next, last.time + i * step, true);
            g_array_append_val(take->samples, passing);
        }
    }
    g_array_append_val(take->samples, next);
}

static GArray *retime(const reel_recording *recording, const reel_framing *framing)
{
    const reel_sample *samples = &g_array_index(recording->samples, reel_sample, 0);
    retiming take = {.framing = framing, .samples = g_array_new(false, false, sizeof(reel_sample))};
    for (guint i = 0; i < recording->samples->len; i++) {
        const reel_sample *next = &samples[i];
        if (next->time < framing->from)
            continue;
        const reel_sample *before = i > 0 ? next - 1 : &(reel_sample){framing->from, next->x, next->y, false};
        const bool glide = i > 0 && glides(next->time - before->time);
        if (before->time < framing->from && next->time > framing->from)
            append(&take, between(before, next, framing->from, glide), glide);
        if (next->time > framing->until) {
            if (before->time < framing->until)
                append(&take, between(before, next, framing->until, glide), glide);
            break;
        }
        append(&take, *next, glide);
    }
    return take.samples;
}

typedef struct box {
    double left, top, right, bottom;
} box;

static box bounding_box(const GArray *samples)
{
    box bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (guint i = 0; i < samples->len; i++) {
        const reel_sample *sample = &g_array_index(samples, reel_sample, i);
        bounds = (box){fmin(bounds.left, sample->x), fmin(bounds.top, sample->y),
                       fmax(bounds.right, sample->x), fmax(bounds.bottom, sample->y)};
    }
    return bounds;
}

static void fit(GArray *samples, const reel_recording *recording, const reel_framing *framing)
{
    const bool viewport = recording->viewport_width > 0;
    const box source =
        viewport ? (box){0, 0, recording->viewport_width, recording->viewport_height} : bounding_box(samples);
    const double margins = viewport ? 0 : 2 * FIT_MARGIN * fmin(framing->width, framing->height);
    // A side of no length allows any scale; a single point is only centred.
    double scale = fmin((framing->width - margins) / (source.right - source.left),
                        (framing->height - margins) / (source.bottom - source.top));
    scale = isfinite(scale) ? scale : 1;
    for (guint i = 0; i < samples->len; i++) {
        reel_sample *sample = &g_array_index(samples, reel_sample, i);
        sample->x = (sample->x - (source.left + source.right) / 2) * scale + framing->width / 2;
        sample->y = (sample->y - (source.top + source.bottom) / 2) * scale + framing->height / 2;
    }
}

/// Counts places rather than time, so that a rest weighs nothing. A native take is in canvas units already
/// and leaves the canvas on purpose: it misses only if it moves about without ever coming in.
static bool misses_canvas(const GArray *samples, const reel_framing *framing, bool native)
{
    guint places = 0, inside = 0;
    for (guint i = 0; i < samples->len; i++) {
        const reel_sample *sample = &g_array_index(samples, reel_sample, i);
        if (i > 0 && same_place(sample, sample - 1))
            continue;
        places++;
        inside +=
            sample->x >= 0 && sample->x <= framing->width && sample->y >= 0 && sample->y <= framing->height;
    }
    return native ? inside == 0 && places > 2 : inside * 2 < places;
}

static bool check_framing(const reel_recording *recording, const reel_framing *framing, reel_pos pos,
                          GError **error)
{
    const double end = g_array_index(recording->samples, reel_sample, recording->samples->len - 1).time;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (framing->from > end)
        return reel_fail_at(error, pos, "the recording '%s' ends at %s s, before `from`; make `from` smaller",
                            recording->path, g_ascii_formatd(digits, sizeof digits, "%g", end));
    if (!(framing->until > framing->from))
        return reel_fail_at(error, pos,
                            "`until` is not after `from`, so nothing is left of '%s'; raise `until`",
                            recording->path);
    if (!(framing->speed > 0) || !isfinite((end - framing->from) / framing->speed))
        return reel_fail_at(error, pos, "`speed` is too low to play '%s'; use a value such as 0.5",
                            recording->path);
    return true;
}

GArray *reel_recording_frame(const reel_recording *recording, const reel_framing *framing, reel_pos pos,
                             GError **error)
{
    if (!check_framing(recording, framing, pos, error))
        return NULL;
    g_autoptr(GArray) samples = retime(recording, framing);
    if (framing->fit) {
        fit(samples, recording, framing);
    } else if (misses_canvas(recording->native ? recording->samples : samples, framing, recording->native)) {
        const box bounds = bounding_box(samples);
        reel_report_at(
            error, pos,
            "the recording '%s' mostly misses the %.0fx%.0f canvas, with x from %.0f to %.0f and y from "
            "%.0f to %.0f; scale it in with `fit: true` under `pointer`, or --fit",
            recording->path, framing->width, framing->height, bounds.left, bounds.right, bounds.top,
            bounds.bottom);
        return NULL;
    }
    return g_steal_pointer(&samples);
}
