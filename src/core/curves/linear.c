// CSS's `linear`, and linear() with its list of stops.
#include <math.h>

#include "core/curves/family.h"

#define LARGEST 1e6

typedef struct stop {
    double share, progress; ///< The share is NAN until it is known.
} stop;

typedef struct polyline {
    const stop *stops;
    size_t count;
} polyline;

static double identity_shape(const void *data G_GNUC_UNUSED, double share)
{
    return share;
}

// At a jump the later stop wins, and the outer segments carry on past their stops.
static double polyline_shape(const void *data, double share)
{
    const polyline *line = data;
    size_t low = 0, high = line->count - 1;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        if (line->stops[middle].share <= share + REEL_CURVE_SLACK)
            low = middle;
        else
            high = middle;
    }
    const stop from = line->stops[low], to = line->stops[high];
    if (to.share - from.share < REEL_CURVE_SLACK)
        return share + REEL_CURVE_SLACK < from.share ? from.progress : to.progress;
    return from.progress + (to.progress - from.progress) * (share - from.share) / (to.share - from.share);
}

// A number and up to two percentages, in any order.
static bool read_stop(reel_curve_text *text, reel_span words, GArray *stops)
{
    const char *start = words.start;
    double progress = NAN, shares[2] = {NAN, NAN};
    size_t share_count = 0;
    while (!reel_span_is_empty(words)) {
        reel_span word = reel_span_take_until(&words, " \t\r\n");
        const bool is_share = !reel_span_is_empty(word) && word.end[-1] == '%';
        if (is_share ? share_count == 2 : !isnan(progress))
            return reel_curve_fail(text, word.start,
                                   "a stop is one number and up to two percentages; add a comma, or put a "
                                   "formula in parentheses");
        word.end -= is_share;
        double *value = is_share ? &shares[share_count++] : &progress;
        if (!reel_curve_number(text, word, value))
            return false;
        if (fabs(*value) > LARGEST)
            return reel_curve_fail(text, word.start, "this number is too large; keep it within a million");
    }
    if (isnan(progress))
        return reel_curve_fail(text, start, "this stop has no progress; write it like 0.25 75%%");
    for (size_t i = 0; i < MAX(share_count, 1); i++)
        g_array_append_vals(stops, &(stop){shares[i] / 100, progress}, 1);
    return true;
}

// Shares never go backwards, and stops without one are spread evenly between those with one.
static void place_stops(stop *stops, size_t count)
{
    if (isnan(stops[0].share))
        stops[0].share = 0;
    if (isnan(stops[count - 1].share))
        stops[count - 1].share = 1;
    for (size_t placed = 0, i = 1; i < count; i++) {
        if (isnan(stops[i].share))
            continue;
        const double from = stops[placed].share;
        stops[i].share = fmax(stops[i].share, from);
        for (size_t j = placed + 1; j < i; j++)
            stops[j].share = from + (stops[i].share - from) * (double)(j - placed) / (double)(i - placed);
        placed = i;
    }
}

static bool linear_build(const reel_curve_args *args, reel_curve *curve)
{
    if (!args->list.start) {
        reel_curve_make_tween(curve, identity_shape, NULL);
        return true;
    }
    g_autoptr(GArray) read = g_array_new(false, false, sizeof(stop));
    for (reel_span list = args->list; !reel_span_is_empty(list);) {
        if (!read_stop(args->text, reel_span_take_until(&list, ","), read))
            return false;
    }
    if (read->len < 2)
        return reel_curve_fail(args->text, args->name.start,
                               "linear() has fewer than two stops; write it like linear(0, 0.25 75%%, 1)");
    stop *stops = reel_arena_copy(args->arena, read->data, read->len * sizeof(stop));
    place_stops(stops, read->len);
    const polyline line = {stops, read->len};
    reel_curve_make_tween(curve, polyline_shape, reel_arena_copy(args->arena, &line, sizeof line));
    return true;
}

const reel_curve_family reel_curve_linear = {
    .name = "linear",
    .example = "linear(0, 0.25 75%, 1)",
    .build = linear_build,
};
