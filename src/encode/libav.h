// What everything that calls the FFmpeg libraries shares.
#pragma once

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

#include "encode/format.h"

/// Whether encoders can be told which parts of a frame changed, as from FFmpeg 6.1.
#define REEL_HAS_HINTS (LIBAVUTIL_VERSION_INT >= AV_VERSION_INT(58, 29, 100))

enum { REEL_MOST_CODEC_THREADS = 16 };

/// How a format sets up its video encoder and its muxer for one clip.
typedef struct reel_settings {
    enum AVPixelFormat pixels;
    bool even;        ///< Sides are rounded up to even.
    bool hints;       ///< The encoder is told what changed.
    bool skips_still; ///< A frame in which nothing changed is not encoded.
    AVDictionary *codec, *muxer;
} reel_settings;

/// Encoders are listed by name, in order of preference, up to a NULL.
struct reel_recipe {
    const char *muxer; ///< NULL where packets are files in themselves.
    const char *video[3];
    const char *sound[2];
    enum AVSampleFormat samples;
    void (*choose)(const reel_encoding *encoding, const char *encoder, reel_settings *settings);
};

bool reel_recipe_check(const reel_recipe *recipe, bool with_sound, GError **error);

/// The first of @p names that this FFmpeg has, or NULL.
const AVCodec *reel_find_encoder(const char *const *names);

/// Stops FFmpeg printing. It has only a process-wide switch for that.
void reel_libav_silence(void);

/// False, with "path: cannot ACTION: cause", if @p result is an FFmpeg error.
bool reel_libav_ok(int result, const char *path, const char *action, GError **error);

/// Running out of memory aborts, as it does in GLib.
void *reel_allocated(void *memory) G_GNUC_WARN_UNUSED_RESULT;

/// Receives each packet, timed in its encoder's time base.
typedef bool reel_packet_sink(void *context, AVPacket *packet, GError **error);

/// Encodes @p frame, or with NULL all that the encoder still holds.
bool reel_libav_encode(AVCodecContext *codec, const AVFrame *frame, reel_packet_sink *sink, void *context,
                       const char *path, GError **error);

void reel_frame_free(void *frame);
void reel_packet_free(void *packet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AVFrame, reel_frame_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AVPacket, reel_packet_free)
