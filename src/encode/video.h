// Rasters -> packets, through one of FFmpeg's video encoders.
#pragma once

#include "encode/libav.h"

typedef struct reel_video reel_video;

/// Packets are timed in frames. @p sink may be called on another thread, but never on two at once.
/// @param muxer The muxer that the packets are for, which is given the recipe's options; or NULL.
reel_video *reel_video_open(const reel_recipe *recipe, const reel_encoding *encoding, AVFormatContext *muxer,
                            reel_packet_sink *sink, void *context, GError **error);
void reel_video_free(reel_video *video);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_video, reel_video_free)

const AVCodecContext *reel_video_codec(const reel_video *video);
bool reel_video_write(reel_video *video, const reel_raster *frame, GError **error);

/// Returns once the sink has had every packet.
bool reel_video_finish(reel_video *video, GError **error);
