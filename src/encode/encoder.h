// Pixels -> a finished file. Calls come from one thread, in the order: open, sample..., write..., finish,
// commit.
#pragma once

#include "core/error.h"
#include "core/frame.h"

/// `coarseness` runs from 0, as `quality` asks, to this, the least that is still usable.
enum { REEL_COARSEST = 8 };

typedef struct reel_format {
    const char *extension; ///< Lower case, without the dot; "/" for a folder of numbered PNGs.
    const char *doc;
    bool still;   ///< Takes one frame.
    bool preview; ///< At most 50 fps, and 720 px wide unless a size is asked for.
    bool alpha;   ///< Without it, transparent frames are laid on white.
    bool sound;
    bool sampled; ///< Must see sample frames before the first is written.
    bool shrinks; ///< `coarseness` trades quality for size.
    const struct reel_format_methods *methods;
} reel_format;

/// NULL-terminated.
extern const reel_format *const reel_formats[];

/// Fails if this FFmpeg lacks an encoder or the muxer that @p format needs, naming it.
bool reel_format_check(const reel_format *format, bool with_sound, GError **error);

typedef struct reel_chapter {
    const char *title;
    double start, end; ///< Seconds into the output.
} reel_chapter;

/// What to encode. Everything that it points to must outlive the encoder.
typedef struct reel_encoding {
    const char *path;
    const char *title; ///< May be NULL.
    int width, height; ///< Any size; a format that needs even sides repeats the last row or column.
    double fps;
    int frame_count;
    reel_quality quality;
    int coarseness;
    bool loops;
    bool transparent;       ///< Some pixels may not be opaque.
    double motion;          ///< The mean share of tiles that change from one frame to the next, from 0 to 1.
    const uint32_t *colors; ///< Flat colours as 0xFFRRGGBB, to be kept exact; the most important come first.
    size_t color_count;
    const reel_chapter *chapters;
    size_t chapter_count;
    const char *audio;   ///< A local sound file, or NULL. It is cut, or padded with silence, to the length.
    double audio_offset; ///< Seconds into it at the first frame.
    int threads;         ///< At least 1. With 1, the encoder starts no threads.
} reel_encoding;

typedef struct reel_encoder reel_encoder;

reel_encoder *reel_encoder_open(const reel_format *format, const reel_encoding *encoding, GError **error);

/// Discards the output unless it was committed.
void reel_encoder_free(reel_encoder *encoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_encoder, reel_encoder_free)

/// Shows a `sampled` format one frame of the first pass. `changed` is relative to the sample before.
void reel_encoder_sample(reel_encoder *encoder, const reel_raster *frame);

/// Takes the next frame, which the caller may overwrite as soon as this returns.
bool reel_encoder_write(reel_encoder *encoder, const reel_raster *frame, GError **error);

/// Completes the output, still out of sight, and gives its size in bytes.
bool reel_encoder_finish(reel_encoder *encoder, int64_t *size, GError **error);

/// Where the finished output can be read until it is committed.
const char *reel_encoder_draft(const reel_encoder *encoder);

/// Gives the finished output its name.
bool reel_encoder_commit(reel_encoder *encoder, GError **error);

/// The length of a local sound file. Nothing but that file is opened, whatever it or its name says.
bool reel_audio_duration(const char *path, double *seconds, GError **error);
