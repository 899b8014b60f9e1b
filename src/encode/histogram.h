// Counts the colours of sample frames, in bounded memory.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "core/frame.h"

typedef struct reel_tally {
    uint32_t color;
    float weight; ///< Grows with the number of pixels, and with how plainly an error in them would show.
} reel_tally;

typedef struct reel_histogram reel_histogram;

reel_histogram *reel_histogram_new(void);
void reel_histogram_free(reel_histogram *histogram);

/// Counts the changed tiles.
void reel_histogram_add(reel_histogram *histogram, const reel_raster *frame);

/// Ends the counting. The tallies belong to the histogram.
const reel_tally *reel_histogram_finish(reel_histogram *histogram, size_t *count);
