// The bytes of a GIF89a file. libavcodec's encoder scans every frame whole, needs its palette before the
// first frame, and makes every unchanged pixel transparent, whether or not that compresses better.
#pragma once

#include "core/outfile.h"
#include "encode/palette.h"
#include "encode/pixels.h"

/// One frame. It covers `area`, and `pixels` holds that area twice: as wanted, then as it is on screen
/// before.
typedef struct reel_gif_image {
    reel_area area;
    int delay; ///< In centiseconds.
    int color_count;
    bool opaque; ///< It has no clear pixels, and there is nothing under it.
    bool erased; ///< Its area is cleared once its time is up.
    uint8_t pixels[];
} reel_gif_image;

typedef struct reel_gif_stream reel_gif_stream;

reel_gif_stream *reel_gif_stream_open(const reel_encoding *encoding, reel_outfile *file, GError **error);
void reel_gif_stream_free(reel_gif_stream *stream);

/// Takes @p image, which came from g_malloc.
bool reel_gif_stream_add(reel_gif_stream *stream, reel_gif_image *image, GError **error);

/// Writes the palette, which may have grown until now, at the head of the file.
bool reel_gif_stream_finish(reel_gif_stream *stream, const reel_palette *palette, GError **error);
