// `--max-size`: a ladder of ever smaller files, searched by halving.
#include "core/number.h"
#include "pipeline/outputs.h"

enum { LEAST_FPS = 10, LEAST_LONG_SIDE = 160, MAX_RUNGS = 64 };
static const double fps_divisors[] = {1.25, 1.5, 2, 2.5, 3, 4}, size_step = 0.9;

// Quality goes first, then frame rate, then size.
static int build_ladder(const reel_clip *clip, const reel_job *full, const reel_options *options,
                        reel_job rungs[MAX_RUNGS])
{
    reel_job rung = {full->path, full->format, .frames = full->frames};
    int count = 0;
    for (rung.coarseness = 1; rung.coarseness <= REEL_COARSEST; rung.coarseness++)
        rungs[count++] = rung;
    rung.coarseness = REEL_COARSEST;
    for (size_t i = 0; i < G_N_ELEMENTS(fps_divisors) && full->frames.fps / fps_divisors[i] >= LEAST_FPS;
         i++) {
        rung.frames = reel_clip_frames(clip, options, rung.frames.size, full->frames.fps / fps_divisors[i]);
        rungs[count++] = rung;
    }
    while (count < MAX_RUNGS &&
           MAX(rung.frames.size.width, rung.frames.size.height) * size_step >= LEAST_LONG_SIDE) {
        rung.frames.size = reel_clip_scaled(clip, rung.frames.size.scale * size_step);
        rungs[count++] = rung;
    }
    return count;
}

static void say_what_went(const reel_job *full, const reel_job *fitted, const reel_options *options)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s (step %d of %d)", fitted->format->sampled ? "colours" : "quality",
                    fitted->coarseness, REEL_COARSEST);
    if (fitted->frames.fps != full->frames.fps) {
        reel_append_number(g_string_append(text, ", frame rate (now "), round(fitted->frames.fps * 10) / 10);
        g_string_append(text, " fps)");
    }
    if (fitted->frames.size.scale != full->frames.size.scale)
        g_string_append_printf(text, ", size (now %dx%d)", fitted->frames.size.width,
                               fitted->frames.size.height);
    reel_note(options, "%s: to fit --max-size, gave up %s", full->path, text->str);
}

bool reel_shrink(const reel_clip *clip, reel_job *job, const reel_options *options, GError **error)
{
    reel_job rungs[MAX_RUNGS];
    const int count = build_ladder(clip, job, options, rungs);
    const reel_job full = *job;
    int64_t least = job->bytes;
    reel_job_clear(job);
    for (int too_large = -1, fits = count; fits - too_large > 1;) {
        const int middle = (too_large + fits) / 2;
        reel_job *attempt = &rungs[middle];
        if (!reel_take(clip, &attempt, 1, options, &(int64_t){0}, attempt->frames.count, error))
            return false;
        least = MIN(least, attempt->bytes);
        if (attempt->bytes > options->max_size) {
            reel_job_clear(attempt);
            too_large = middle;
        } else {
            reel_job_clear(job);
            *job = *attempt;
            fits = middle;
        }
    }
    if (!job->encoder)
        return reel_fail(error, REEL_FAILED,
                         "%s: nothing usable fits in %" G_GINT64_FORMAT
                         " bytes; the least that would is --max-size %" G_GINT64_FORMAT
                         "k, or shorten the clip",
                         job->path, options->max_size, (least + 1023) / 1024);
    say_what_went(&full, job, options);
    return true;
}
