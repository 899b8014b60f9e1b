// Pixels as they pass from the renderer to the encoders.
#pragma once

#include <stdint.h>

enum { REEL_TILE = 32 };

typedef struct reel_raster {
    int width, height;
    int stride;             ///< In pixels. Rows and columns are allocated up to whole tiles.
    const uint32_t *pixels; ///< Premultiplied 0xAARRGGBB, as in Cairo.
    int tile_columns, tile_rows;
    /// Row-major; non-zero where a tile may differ from the frame before. All set in a pass's first frame.
    const uint8_t *changed;
} reel_raster;

/// Whole pixels; `right` and `bottom` are just outside.
typedef struct reel_area {
    int left, top, right, bottom;
} reel_area;
