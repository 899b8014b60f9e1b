// A local sound file, decoded and resampled a little at a time.
#pragma once

#include "encode/libav.h"

enum { REEL_SAMPLE_RATE = 48000 };

typedef struct reel_sound reel_sound;

/// @param offset Seconds of it to skip.
reel_sound *reel_sound_open(const char *path, enum AVSampleFormat format, double offset, GError **error);
void reel_sound_free(reel_sound *sound);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_sound, reel_sound_free)

/// 1 or 2; more are mixed down.
int reel_sound_channels(const reel_sound *sound);

/// The next @p count samples, which are silence past the file's end.
AVFrame *reel_sound_read(reel_sound *sound, int count, GError **error);
