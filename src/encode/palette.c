// Entries are added where the weighted error is greatest, and settled by k-means, until the mean error is
// within the bound. Errors are squared distances in sRGB levels.
#include "encode/palette.h"

#include <math.h>

#include "encode/format.h"
#include "encode/histogram.h"
#include "encode/pixels.h"

enum {
    MOST_EXACT = 192,      // Up to this many flat colours are all kept;
    EXACT_AMONG_MANY = 32, // past it, only this many.
    FLAT_RUN = 8,          // This many equal pixels in a row are a flat area.
    CACHE_BITS = 14,
};

// How many times the mean error one colour may be off before it gets an entry of its own.
static const float flat_slack = 6, edge_slack = 25;

typedef struct match {
    uint32_t pixel;
    uint8_t index;
    bool fits_flat; ///< Close enough even for a flat area, or as close as it will get.
} match;

struct reel_palette {
    const reel_encoding *encoding;
    bool soft_alpha;
    reel_histogram *histogram; ///< NULL once the entries are chosen.
    float bound;
    int count, exact_count;
    int most;         ///< How many entries there may be,
    int most_sampled; ///< and how many of them the samples may take.
    uint32_t colors[REEL_PALETTE_SIZE];
    float channels[4][REEL_PALETTE_SIZE]; ///< `colors` again, laid out for a vectorised search.
    match cache[1 << CACHE_BITS];         ///< All zeros is right: a clear pixel has the clear index.
};

typedef struct point {
    uint32_t color;
    float weight, error;
    int index;
} point;

static float channel(uint32_t color, int which)
{
    return (float)(color >> 8 * which & 255);
}

static void set_entry(reel_palette *palette, int index, uint32_t color)
{
    palette->colors[index] = color;
    for (int c = 0; c < 4; c++)
        palette->channels[c][index] = channel(color, c);
}

static int add_entry(reel_palette *palette, uint32_t color)
{
    set_entry(palette, palette->count, color);
    return palette->count++;
}

static inline float distance(const reel_palette *palette, int index, uint32_t color)
{
    float sum = 0;
    for (int c = 0; c < 4; c++) {
        const float difference = palette->channels[c][index] - channel(color, c);
        sum += difference * difference;
    }
    return sum;
}

// Distances are whole numbers below 2^18, so one integer holds a distance and its index.
static int nearest(const reel_palette *palette, uint32_t color, float *error)
{
    int best = INT_MAX;
    for (int i = palette->soft_alpha || color == 0 ? 0 : 1; i < palette->count; i++) {
        const int candidate = (int)distance(palette, i, color) << 8 | i;
        best = MIN(best, candidate);
    }
    *error = (float)(best >> 8);
    return best & 255;
}

static uint32_t as_shown(const reel_palette *palette, uint32_t pixel)
{
    if (palette->soft_alpha)
        return pixel;
    return pixel >> 24 < 128 ? 0 : reel_unpremultiply(pixel) | 0xFF000000U;
}

static void move_to_centroids(reel_palette *palette, point *points, size_t count)
{
    double sums[REEL_PALETTE_SIZE][4] = {0}, weights[REEL_PALETTE_SIZE] = {0};
    for (const point *p = points; p < points + count; p++) {
        // Squaring undoes the root that was taken, so that a large flat area keeps its own colour.
        const double weight = p->weight * p->weight;
        weights[p->index] += weight;
        for (int c = 0; c < 4; c++)
            sums[p->index][c] += weight * channel(p->color, c);
    }
    for (int i = palette->exact_count; i < palette->count; i++) {
        if (weights[i] == 0)
            continue;
        uint32_t color = 0;
        for (int c = 0; c < 4; c++)
            color |= (uint32_t)lround(sums[i][c] / weights[i]) << 8 * c;
        set_entry(palette, i, color);
    }
    for (point *p = points; p < points + count; p++)
        p->index = nearest(palette, p->color, &p->error);
}

/// Moves points to the newest entry where it is nearer. Returns the one that most needs the next entry.
static const point *measure(const reel_palette *palette, point *points, size_t count, float *mean_error)
{
    const point *neediest = points;
    double errors = 0, weights = 0;
    for (point *p = points; p < points + count; p++) {
        const float error = distance(palette, palette->count - 1, p->color);
        if (error < p->error) {
            p->error = error;
            p->index = palette->count - 1;
        }
        errors += p->weight * p->error;
        weights += p->weight;
        if (p->weight * p->error > neediest->weight * neediest->error)
            neediest = p;
    }
    *mean_error = (float)(errors / weights);
    return neediest;
}

static void cover_points(reel_palette *palette, point *points, size_t count)
{
    float mean_error = 0;
    for (int settled = palette->count;;) {
        const point *neediest = measure(palette, points, count, &mean_error);
        if (mean_error <= palette->bound || palette->count >= palette->most_sampled)
            break;
        add_entry(palette, neediest->color);
        if (palette->count > settled + settled / 6 || palette->count == palette->most_sampled) {
            measure(palette, points, count, &mean_error);
            move_to_centroids(palette, points, count);
            settled = palette->count;
        }
    }
    palette->bound = MAX(palette->bound, mean_error);
}

static void choose_entries(reel_palette *palette)
{
    size_t tally_count = 0, count = 0;
    const reel_tally *tallies = reel_histogram_finish(palette->histogram, &tally_count);
    point *points = g_new(point, tally_count);
    for (size_t i = 0; i < tally_count; i++) {
        // The root stops a large area from hiding the errors in everything small.
        point p = {.color = as_shown(palette, tallies[i].color), .weight = sqrtf(tallies[i].weight)};
        p.index = nearest(palette, p.color, &p.error);
        if (p.error > 0)
            points[count++] = p;
    }
    if (count > 0)
        cover_points(palette, points, count);
    g_free(points);
    g_clear_pointer(&palette->histogram, reel_histogram_free);
}

// A step of a few levels that is lost on white shows as a band on a dark background, which is the first
// colour.
static float background_tolerance(const reel_encoding *encoding)
{
    return encoding->color_count ? CLAMP(channel(encoding->colors[0], 1) / 96, 0.25F, 1) : 1;
}

reel_palette *reel_palette_new(const reel_encoding *encoding, bool soft_alpha)
{
    reel_palette *palette = g_new0(reel_palette, 1);
    palette->encoding = encoding;
    palette->soft_alpha = soft_alpha;
    palette->histogram = reel_histogram_new();
    palette->bound = (float)reel_by_quality(encoding, 30, 12, 1) * background_tolerance(encoding) *
                     powf(1.55F, (float)encoding->coarseness);
    add_entry(palette, 0);
    const size_t exact = encoding->color_count <= MOST_EXACT ? encoding->color_count : EXACT_AMONG_MANY;
    for (size_t i = 0; i < exact; i++) {
        float error = 0;
        nearest(palette, encoding->colors[i], &error);
        if (error > 0)
            add_entry(palette, encoding->colors[i]);
    }
    palette->exact_count = palette->count;
    // A scene with too many colours to meet any bound still has to shrink.
    const int room = (int)((REEL_PALETTE_SIZE - palette->count) * pow(0.77, encoding->coarseness));
    palette->most = palette->count + room;
    palette->most_sampled = palette->most - room / 16;
    return palette;
}

void reel_palette_free(reel_palette *palette)
{
    if (palette)
        reel_histogram_free(palette->histogram);
    g_free(palette);
}

void reel_palette_sample(reel_palette *palette, const reel_raster *frame)
{
    reel_histogram_add(palette->histogram, frame);
}

static match find_match(reel_palette *palette, uint32_t pixel, bool flat)
{
    const uint32_t color = as_shown(palette, pixel);
    const bool full = palette->count == palette->most;
    float error = 0;
    const int index = nearest(palette, color, &error);
    if (!full && error > palette->bound * (flat ? flat_slack : edge_slack))
        return (match){pixel, (uint8_t)add_entry(palette, color), true};
    return (match){pixel, (uint8_t)index, full || error <= palette->bound * flat_slack};
}

void reel_palette_map(reel_palette *palette, const uint32_t *pixels, int count, uint8_t *indices)
{
    if (palette->histogram)
        choose_entries(palette);
    for (int x = 0, end = 0; x < count; x = end) {
        const uint32_t pixel = pixels[x];
        while (end < count && pixels[end] == pixel)
            end++;
        const bool flat = end - x >= FLAT_RUN;
        match *known = &palette->cache[pixel * 0x9E3779B1U >> (32 - CACHE_BITS)];
        if (known->pixel != pixel || (flat && !known->fits_flat))
            *known = find_match(palette, pixel, flat);
        indices[x] = known->index;
        if (end - x > 1)
            memset(indices + x, known->index, end - x);
    }
}

const uint32_t *reel_palette_colors(const reel_palette *palette)
{
    return palette->colors;
}

int reel_palette_count(const reel_palette *palette)
{
    return palette->count;
}
