// A path or an image, rasterised once by Cairo and cut into tiles. Since Cairo always draws it whole, a tile
// comes out the same whichever others are redrawn with it.
#pragma once

#include "render/cache.h"
#include "render/picture.h"

typedef enum reel_cover { REEL_COVERS_NONE, REEL_COVERS_SOME, REEL_COVERS_ALL } reel_cover;

/// Rows are painted this many pixels at a time.
enum { REEL_LANES = 8 };

static inline reel_area reel_area_in_lanes(reel_area area)
{
    area.left &= -REEL_LANES;
    area.right = (area.right + REEL_LANES - 1) & -REEL_LANES;
    return area;
}

typedef struct reel_sprite {
    reel_cached cached;
    reel_figure figure; ///< What to draw; once it is drawn, only its `shape` and `area` still hold.
    int32_t *cells;     ///< For each tile: 1 + an offset into `bytes`, or minus a reel_cover.
    uint8_t *bytes;
} reel_sprite;

/// @param scratch Working memory, which grows as needed.
void reel_sprite_draw(reel_sprite *sprite, GByteArray *scratch);
void reel_sprite_free(reel_sprite *sprite);

/// For REEL_COVERS_SOME, @p cell gets the rows of the figure's area in that tile, widened to whole lanes: a
/// byte of coverage a pixel for a path, and pixels for an image.
static inline reel_cover reel_sprite_cell(const reel_sprite *sprite, int column, int row,
                                          const uint8_t **cell)
{
    const reel_area tiles = reel_area_tiles(sprite->figure.area);
    const int32_t entry = sprite->cells[(row - tiles.top) * (tiles.right - tiles.left) + column - tiles.left];
    if (entry <= 0)
        return (reel_cover)-entry;
    *cell = sprite->bytes + entry - 1;
    return REEL_COVERS_SOME;
}
