// GIF's LZW compression.
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct reel_lzw reel_lzw;

reel_lzw *reel_lzw_new(void);
void reel_lzw_free(reel_lzw *lzw);

/// Appends a GIF image's data: the code size, the sub-blocks and their terminator.
/// @param indices At least one, each below @p color_count.
void reel_lzw_compress(reel_lzw *lzw, const uint8_t *indices, size_t count, int color_count,
                       GByteArray *output);
