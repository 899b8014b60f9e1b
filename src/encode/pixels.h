// Small helpers for reading rasters.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "core/frame.h"

/// Steps @p run, which starts as all zeros, to the next row of at most @p most changed tiles. It is in
/// pixels, and ends at the frame's edges.
static inline bool reel_next_changed(const reel_raster *frame, int most, reel_area *run)
{
    int column = (run->right + REEL_TILE - 1) / REEL_TILE;
    for (int row = run->top / REEL_TILE; row < frame->tile_rows; row++, column = 0) {
        const uint8_t *changed = frame->changed + row * frame->tile_columns;
        while (column < frame->tile_columns && !changed[column])
            column++;
        int end = column;
        while (end < frame->tile_columns && changed[end] && end - column < most)
            end++;
        if (end > column) {
            *run = (reel_area){column * REEL_TILE, row * REEL_TILE, MIN(end * REEL_TILE, frame->width),
                               MIN((row + 1) * REEL_TILE, frame->height)};
            return true;
        }
    }
    return false;
}

static inline uint32_t reel_unpremultiply(uint32_t pixel)
{
    const uint32_t alpha = pixel >> 24;
    if (alpha == 0 || alpha == 255)
        return pixel;
    uint32_t straight = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8)
        straight |= MIN((((pixel >> shift) & 255) * 255 + alpha / 2) / alpha, 255) << shift;
    return straight;
}
