#include "pipeline/outputs.h"

#include <string.h>

#include "core/number.h"
#include "timeline/timeline.h"

enum { PREVIEW_FPS = 50 };

char *reel_available_formats(void)
{
    GString *list = g_string_new(NULL);
    for (const reel_format *const *format = reel_formats; *format; format++) {
        if (*(*format)->extension != '/' && reel_format_check(*format, false, NULL))
            g_string_append_printf(list, ".%s, ", (*format)->extension);
    }
    for (const reel_document_format *format = reel_document_formats; format->extension; format++)
        g_string_append_printf(list, ".%s, ", format->extension);
    return g_string_free(g_string_truncate(list, list->len - strlen(", ")), false);
}

bool reel_job_identify(reel_job *job, const char *path, bool with_sound, GError **error)
{
    g_autofree char *name = g_path_get_basename(path);
    const char *dot = strrchr(name, '.');
    const bool is_folder = g_str_has_suffix(path, "/") || (!dot && g_file_test(path, G_FILE_TEST_IS_DIR));
    const char *extension = is_folder ? "/" : dot ? dot + 1 : "";
    *job = (reel_job){path};
    for (const reel_format *const *format = reel_formats; *format; format++) {
        if (g_ascii_strcasecmp((*format)->extension, extension) == 0)
            job->format = *format;
    }
    for (const reel_document_format *format = reel_document_formats; format->extension; format++) {
        if (g_ascii_strcasecmp(format->extension, extension) == 0)
            job->document = format;
    }
    g_autoptr(GError) lack = NULL;
    if (job->document ||
        (job->format && reel_format_check(job->format, with_sound && job->format->sound, &lack)))
        return true;
    g_autofree char *available = reel_available_formats();
    return reel_fail(error, lack ? REEL_FAILED : REEL_BAD_USAGE,
                     "%s: %s; use %s, or a folder's name and '/' for numbered PNGs", path,
                     lack ? lack->message : "this extension names no format", available);
}

bool reel_job_is_still(const reel_job *job)
{
    return job->format ? job->format->still : job->document->still;
}

bool reel_job_shrinks(const reel_job *job)
{
    return job->format && job->format->shrinks;
}

bool reel_jobs_check_options(const reel_job *jobs, size_t count, const reel_options *options, GError **error)
{
    bool has_still = false, has_shrinker = false;
    for (size_t i = 0; i < count; i++) {
        has_still |= reel_job_is_still(&jobs[i]);
        has_shrinker |= reel_job_shrinks(&jobs[i]);
    }
    if (options->has_at && !has_still)
        return reel_fail(
            error, REEL_BAD_USAGE,
            "--at picks a still; write a .png, .svg or .pdf, or use --from and --to for a range");
    return !options->max_size || has_shrinker ||
           reel_fail(error, REEL_BAD_USAGE,
                     "--max-size applies to .gif, .webp, .mp4 and .webm; write one of those");
}

double reel_clip_fps(const reel_clip *clip, const reel_options *options)
{
    return options->fps > 0 ? options->fps : clip->scene->output.fps;
}

reel_frames reel_clip_frames(const reel_clip *clip, const reel_options *options, reel_size size, double fps)
{
    const double all = fmax(round(clip->duration * fps), 1);
    const double end = options->to > 0 ? fmin(round(options->to * fps), all) : all,
                 first = fmin(round(options->from * fps), all - 1);
    return (reel_frames){size, fps, clip->seamless ? all / clip->duration : fps, first,
                         (int)fmax(end - first, 1)};
}

static bool check_moment(const reel_clip *clip, const char *flag, bool is_inside, GError **error)
{
    g_autoptr(GString) length = g_string_new(NULL);
    reel_append_number(length, round(clip->duration * 1000) / 1000);
    return is_inside ||
           reel_fail(error, REEL_BAD_INPUT,
                     "%s is past the clip's end, at %s s; give an earlier time, or a longer --duration", flag,
                     length->str);
}

bool reel_job_plan(reel_job *job, const reel_clip *clip, const reel_options *options, GError **error)
{
    const bool is_preview = job->format && job->format->preview;
    reel_size size;
    if (options->to > 0 && options->to <= options->from)
        return reel_fail(error, REEL_BAD_USAGE, "--to must be later than --from");
    if (!reel_clip_size(clip, options, is_preview, &size, error) ||
        !check_moment(clip, "--from", options->from < clip->duration, error) ||
        !check_moment(clip, "--at", options->at <= clip->duration + REEL_TICK_SLACK, error))
        return false;
    reel_frames *frames = &job->frames;
    *frames = reel_clip_frames(clip, options, size,
                               fmin(reel_clip_fps(clip, options), is_preview ? PREVIEW_FPS : INFINITY));
    if (reel_job_is_still(job)) {
        // A time that is typed to a few decimals means the frame that it nearly names.
        const double frame = options->has_at ? options->at * frames->fps : frames->first + frames->count - 1;
        frames->first = fabs(frame - round(frame)) < 0.01 ? round(frame) : frame;
        frames->count = 1;
    }
    return true;
}

const char *reel_job_draft(const reel_job *job)
{
    return job->encoder ? reel_encoder_draft(job->encoder) : reel_outfile_draft(job->file);
}

bool reel_job_commit(const reel_job *job, const reel_options *options, GError **error)
{
    if (!(job->encoder ? reel_encoder_commit(job->encoder, error) : reel_outfile_commit(job->file, error)))
        return false;
    const bool has_pictures = job->encoder || job->document->still;
    const reel_frames *frames = has_pictures ? &job->frames : &(reel_frames){0};
    if (options->written)
        options->written(options->user, &(reel_written){job->path, job->bytes, frames->size.width,
                                                        frames->size.height, frames->count, frames->fps});
    return true;
}

void reel_job_clear(reel_job *job)
{
    g_clear_pointer(&job->encoder, reel_encoder_free);
    g_clear_pointer(&job->file, reel_outfile_free);
}
