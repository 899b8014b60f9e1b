// Pointer recordings: any supported file -> samples, and samples -> canvas units.
#pragma once

#include "core/error.h"

/// Samples up to this many seconds apart are interpolated; across a longer gap the position holds.
#define REEL_GLIDE_GAP 0.150

/// The position applies first, then the button.
typedef struct reel_sample {
    double time, x, y;
    bool down;
} reel_sample;

typedef struct reel_recording {
    char *path;
    GArray *samples; ///< Of reel_sample, at least one, in order of time.
    /// It is `time,x,y,down` in seconds: its times are the scene's own, so they are not moved to start at 0.
    bool native;
    double viewport_width, viewport_height; ///< 0 if the file gives none.
    char *summary; ///< One line on what was chosen: the format, the columns and the time unit.
} reel_recording;

/// The user's overrides; NULL leaves the choice to the reader.
typedef struct reel_reading {
    const char *columns;   ///< "time=client timestamp,x=3,y=4,down=state": header names, or numbers from 1.
    const char *time_unit; ///< "s", "ms", "us" or "ns".
} reel_reading;

/// @param pos Where the file was named, for when it cannot be read; it may be empty.
reel_recording *reel_recording_read(const char *path, const reel_reading *reading, reel_pos pos,
                                    GError **error);
/// The same from memory. @p name stands for the file in messages.
reel_recording *reel_recording_parse(const char *name, const void *bytes, size_t size,
                                     const reel_reading *reading, GError **error);
void reel_recording_free(reel_recording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_recording, reel_recording_free)

typedef struct reel_framing {
    double from, until; ///< Seconds into the recording; `until` may be INFINITY.
    double speed;
    double max_idle; ///< Longer stretches in which nothing changes are cut to this; may be INFINITY.
    bool fit;
    double width, height; ///< The canvas.
} reel_framing;

/// New samples (at least one) in the scene's time and the canvas's units. One that mostly misses the canvas
/// without `fit` is refused.
GArray *reel_recording_frame(const reel_recording *recording, const reel_framing *framing, reel_pos pos,
                             GError **error);

/// Appends the native CSV, header included, with numbers that read back exactly.
void reel_samples_print(const reel_sample *samples, size_t count, GString *csv);
