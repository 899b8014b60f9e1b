// One palette for a whole clip: its flat colours exactly, and the fewest others that keep within an error
// bound. Colours are premultiplied 0xAARRGGBB.
#pragma once

#include "encode/encoder.h"

enum { REEL_PALETTE_SIZE = 256, REEL_CLEAR = 0 /**< The index of the transparent entry. */ };

typedef struct reel_palette reel_palette;

/// Without @p soft_alpha, each pixel becomes either clear or opaque.
reel_palette *reel_palette_new(const reel_encoding *encoding, bool soft_alpha);
void reel_palette_free(reel_palette *palette);

/// All samples come before the first row is mapped.
void reel_palette_sample(reel_palette *palette, const reel_raster *frame);

/// Finds each pixel's index. A colour that the samples missed gets a new entry, while there is room.
void reel_palette_map(reel_palette *palette, const uint32_t *pixels, int count, uint8_t *indices);

/// All REEL_PALETTE_SIZE entries. Those in use never change, and the rest are 0.
const uint32_t *reel_palette_colors(const reel_palette *palette);
int reel_palette_count(const reel_palette *palette);
