// GIF's LZW, for pictures in which a pixel may be written in either of two ways.
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct reel_lzw reel_lzw;

reel_lzw *reel_lzw_new(void);
void reel_lzw_free(reel_lzw *lzw);

/// Appends a GIF image's data: the code size, the sub-blocks and their terminator. Pixel i is written as
/// @p indices [i] or as @p others [i], whichever compresses better. Both are below @p color_count.
void reel_lzw_compress(reel_lzw *lzw, const uint8_t *indices, const uint8_t *others, size_t count,
                       int color_count, GByteArray *output);
