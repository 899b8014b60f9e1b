// Keeps a picture in an encoder's pixel format up to date, converting only the tiles that changed.
#pragma once

#include <libavutil/frame.h>
#include <libswscale/swscale.h>
#include <stdbool.h>

#include "core/frame.h"

/// How far to the right of a changed tile the picture can change, since chroma is filtered across pixels.
enum { REEL_CHROMA_REACH = 2 };

typedef struct reel_converter reel_converter;

/// Where @p format has alpha it is straight; where it has none, frames are laid on white.
reel_converter *reel_converter_new(enum AVPixelFormat format, bool transparent);
void reel_converter_free(reel_converter *converter);

/// @param picture Holds the frame before. Where it is larger than @p frame, the last row or column repeats.
/// @return Negative for an FFmpeg error.
int reel_converter_update(reel_converter *converter, const reel_raster *frame, AVFrame *picture);

/// From straight 0xAARRGGBB to @p format; for YUV, BT.709 at limited range with chroma sited left. May be
/// NULL.
struct SwsContext *reel_scaler_new(int width, int height, enum AVPixelFormat format);
