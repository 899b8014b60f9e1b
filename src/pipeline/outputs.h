// What each output path asks for.
#pragma once

#include "core/outfile.h"
#include "pipeline/film.h"

/// The frames of one output: frame k shows the time (first + k) / pace.
typedef struct reel_frames {
    reel_size size;
    double fps;
    double pace; ///< The same as `fps`, except where a seamless loop is fitted to whole frames.
    double first;
    int count;
} reel_frames;

static inline double reel_frame_time(const reel_frames *frames, int index)
{
    return (frames->first + index) / frames->pace;
}

/// A format that is written from pictures, not pixels.
typedef struct reel_document_format {
    const char *extension;
    bool still;
    bool (*write)(const reel_clip *clip, const reel_frames *frames, const reel_options *options,
                  GString *bytes, GError **error);
} reel_document_format;

/// It ends with a zeroed row.
extern const reel_document_format reel_document_formats[];

typedef struct reel_job {
    const char *path;
    const reel_format *format; ///< One of these two is set,
    const reel_document_format *document;
    reel_frames frames;
    int coarseness;
    reel_encoder *encoder; ///< and, once the output is finished, one of these.
    reel_outfile *file;
    int64_t bytes;
} reel_job;

/// Sets the job's format from its path. Fails if that is unknown, or if this FFmpeg cannot write it.
bool reel_job_identify(reel_job *job, const char *path, bool with_sound, GError **error);

/// The extensions that this FFmpeg lets us write, as ".mp4, .gif", for g_free.
char *reel_available_formats(void);

bool reel_job_is_still(const reel_job *job);
bool reel_job_shrinks(const reel_job *job);

/// Refuses an option that none of these formats has a use for.
bool reel_jobs_check_options(const reel_job *jobs, size_t count, const reel_options *options, GError **error);

/// Sets the job's frames.
bool reel_job_plan(reel_job *job, const reel_clip *clip, const reel_options *options, GError **error);

/// The frames of a moving output at that size and rate.
reel_frames reel_clip_frames(const reel_clip *clip, const reel_options *options, reel_size size, double fps);

double reel_clip_fps(const reel_clip *clip, const reel_options *options);

/// Where a finished job's bytes can be read until it is committed.
const char *reel_job_draft(const reel_job *job);

/// Gives a finished job its name, and reports it as written.
bool reel_job_commit(const reel_job *job, const reel_options *options, GError **error);

/// Discards what was not committed.
void reel_job_clear(reel_job *job);

/// Draws the frames once, for encoded jobs that all have the same ones, and finishes their files.
/// @param done Counts the frames, towards @p total.
bool reel_take(const reel_clip *clip, reel_job *const *jobs, size_t count, const reel_options *options,
               int64_t *done, int64_t total, GError **error);

/// Encodes a finished job again, ever smaller, until it fits `max_size`.
bool reel_shrink(const reel_clip *clip, reel_job *job, const reel_options *options, GError **error);

/// Lays a compiled clip out, and finishes its outputs out of sight. Gives a reel_job for each path, to
/// commit.
GArray *reel_render_drafts(reel_clip *clip, const char *const *paths, size_t count,
                           const reel_options *options, GError **error);

/// Finds the mistakes that rendering to @p paths would, and whether they can be written.
bool reel_check_outputs(const reel_clip *clip, const char *const *paths, size_t count,
                        const reel_options *options, GError **error);
