// The pixel loops. Each works on one figure in one tile, and a pixel's result depends on nothing but that
// pixel.
#pragma once

#include "render/sprite.h"

/// A tile of faded ghosts, with 8 more bits a channel, so that slow fades do not stall.
typedef struct reel_ghost_tile {
    int64_t tick; ///< Of the last stamp; the pixels are faded up to then.
    uint32_t
        channels[2 * REEL_TILE * REEL_TILE]; ///< For each set of lanes: blue and red, then green and alpha.
} reel_ghost_tile;

/// A strength of 1.
enum { REEL_FULL_STRENGTH = 1 << 16 };

/// What a figure puts in one tile.
typedef struct reel_patch {
    reel_cover cover;
    reel_area area;
    const uint8_t *cell;
    const reel_ghost_tile *ghosts;
    uint32_t strength;
} reel_patch;

/// Where pixel (x, y) is `pixels[(y - top) * stride + x]`.
typedef struct reel_band {
    uint32_t *pixels;
    int top, stride;
} reel_band;

reel_cover reel_disc_cover(const reel_figure *disc, reel_area area);

void reel_composite(const reel_figure *figure, const reel_patch *patch, reel_band band);

/// Fades @p ghosts to @p strength, and lays a tile of @p pixels over them.
void reel_composite_stamp(reel_ghost_tile *ghosts, uint32_t strength, const uint32_t *pixels, int stride);
