// A format that FFmpeg both encodes and muxes: video, with sound, a title and chapters where it has room for
// them. These are that format's methods, given its recipe.
#pragma once

#include "encode/libav.h"

void *reel_movie_open(const reel_format *format, const reel_encoding *encoding, reel_outfile *file,
                      GError **error);
bool reel_movie_write(void *state, const reel_raster *frame, GError **error);
bool reel_movie_finish(void *state, GError **error);
void reel_movie_free(void *state);

/// In frames. A seek decodes from the keyframe before, which is quick for pictures as plain as these.
static inline int reel_keyframe_interval(const reel_encoding *encoding)
{
    return MAX(1, (int)(10 * encoding->fps));
}

/// Starts at the value for the encoding's quality, and moves evenly to @p coarsest.
static inline int reel_quantizer(const reel_encoding *encoding, int draft, int normal, int best, int coarsest)
{
    const int finest = reel_by_quality(encoding, draft, normal, best);
    return finest + (coarsest - finest) * encoding->coarseness / REEL_COARSEST;
}

#define REEL_MOVIE_METHODS(RECIPE)                                                                       \
    (&(const reel_format_methods){reel_movie_open, reel_movie_write, reel_movie_finish, reel_movie_free, \
                                  .recipe = (RECIPE)})
