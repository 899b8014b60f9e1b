#include "encode/histogram.h"

#include <stdlib.h>

#include "encode/pixels.h"

enum { FIRST_BITS = 11, MOST_BITS = 16 };

struct reel_histogram {
    reel_tally *slots; ///< Open addressing, at most half full. An empty slot has no weight.
    int bits;
    size_t used;
    uint32_t mask; ///< Colours that agree in these bits share a tally, which takes the heavier one's colour.
};

static void insert(reel_histogram *histogram, reel_tally tally)
{
    const uint32_t key = tally.color & histogram->mask;
    uint32_t at = key * 0x9E3779B1U >> (32 - histogram->bits);
    while (histogram->slots[at].weight > 0 && (histogram->slots[at].color & histogram->mask) != key)
        at = (at + 1) & ((1U << histogram->bits) - 1);
    reel_tally *slot = &histogram->slots[at];
    histogram->used += slot->weight == 0;
    if (tally.weight > slot->weight)
        slot->color = tally.color;
    slot->weight += tally.weight;
}

// The table grows to its limit, and after that it tells fewer colours apart.
static void make_room(reel_histogram *histogram)
{
    g_autofree reel_tally *old = histogram->slots;
    const size_t old_size = (size_t)1 << histogram->bits;
    if (histogram->bits < MOST_BITS)
        histogram->bits++;
    else
        histogram->mask = histogram->mask << 1 & 0xFEFEFEFEU;
    histogram->slots = g_new0(reel_tally, (size_t)1 << histogram->bits);
    histogram->used = 0;
    for (size_t i = 0; i < old_size; i++) {
        if (old[i].weight > 0)
            insert(histogram, old[i]);
    }
}

reel_histogram *reel_histogram_new(void)
{
    reel_histogram *histogram = g_new(reel_histogram, 1);
    *histogram = (reel_histogram){g_new0(reel_tally, 1 << FIRST_BITS), FIRST_BITS, 0, UINT32_MAX};
    return histogram;
}

void reel_histogram_free(reel_histogram *histogram)
{
    if (histogram)
        g_free(histogram->slots);
    g_free(histogram);
}

static void add_row(reel_histogram *histogram, const uint32_t *row, int left, int right)
{
    for (int x = left, end = left; x < right; x = end) {
        while (end < right && row[end] == row[x])
            end++;
        // A lone pixel is part of an edge, where the eye forgives much more than in a flat area.
        insert(histogram, (reel_tally){row[x], (float)(end - x) - 0.75F});
        while (histogram->used * 2 > (size_t)1 << histogram->bits)
            make_room(histogram);
    }
}

void reel_histogram_add(reel_histogram *histogram, const reel_raster *frame)
{
    for (reel_area run = {0}; reel_next_changed(frame, frame->tile_columns, &run);) {
        for (int y = run.top; y < run.bottom; y++)
            add_row(histogram, frame->pixels + (size_t)y * frame->stride, run.left, run.right);
    }
}

const reel_tally *reel_histogram_finish(reel_histogram *histogram, size_t *count)
{
    *count = 0;
    for (size_t i = 0; i < (size_t)1 << histogram->bits; i++) {
        if (histogram->slots[i].weight > 0)
            histogram->slots[(*count)++] = histogram->slots[i];
    }
    return histogram->slots;
}
