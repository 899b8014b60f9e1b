// What each format's file provides to encoder.c.
#pragma once

#include "core/outfile.h"
#include "encode/encoder.h"

typedef struct reel_recipe reel_recipe;

/// `state` is what `open` returned. The last three may be NULL.
typedef struct reel_format_methods {
    void *(*open)(const reel_format *format, const reel_encoding *encoding, reel_outfile *file,
                  GError **error);
    bool (*write)(void *state, const reel_raster *frame, GError **error);
    bool (*finish)(void *state, GError **error);
    void (*free)(void *state);
    void (*sample)(void *state, const reel_raster *frame);
    /// For a folder: `file` is only scratch space, and this puts the real files in place.
    bool (*unpack)(void *state, GError **error);
    const reel_recipe *recipe; ///< What the format needs from FFmpeg.
} reel_format_methods;

extern const reel_format reel_format_mp4, reel_format_webm, reel_format_mov, reel_format_gif,
    reel_format_webp, reel_format_apng, reel_format_png, reel_format_png_folder;

/// The one of three values that belongs to the encoding's quality.
static inline int reel_by_quality(const reel_encoding *encoding, int draft, int normal, int best)
{
    if (encoding->quality == REEL_QUALITY_DRAFT)
        return draft;
    return encoding->quality == REEL_QUALITY_BEST ? best : normal;
}
