// Pictures -> pixels. Each tile has a hash of the figures in it, and only tiles whose hash changed are
// painted.
#pragma once

#include "render/picture.h"

typedef struct reel_easel reel_easel;

reel_easel *reel_easel_new(int width, int height, int threads);
void reel_easel_free(reel_easel *easel);

/// Brings the frame up to date with @p picture. It stays valid until the next call.
const reel_raster *reel_easel_draw(reel_easel *easel, const reel_picture *picture);

/// Has the next frame marked as changed all over, for an encoder that has seen none.
void reel_easel_restart(reel_easel *easel);

/// May be called from several threads at once, but for one row of tiles only from one.
typedef void reel_tile_sink(void *data, int column, int row, const uint32_t *pixels, int stride);

/// Paints @p picture on transparency, beside the frame, and hands over each tile that it touches.
void reel_easel_sketch(reel_easel *easel, const reel_picture *picture, reel_tile_sink *sink, void *data);
