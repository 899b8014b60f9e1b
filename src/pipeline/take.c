// One pass over a clip's frames, into encoders.
#include "core/pool.h"
#include "pipeline/outputs.h"
#include "render/survey.h"
#include "render/trails.h"

enum {
    EVEN_SAMPLES = 12,  ///< Frames that a palette sees, evenly spaced;
    COLOR_SAMPLES = 48, ///< and at most this many more, where a new colour appears.
    WINDOWS = 12,       ///< To judge how much moves, a long clip is looked at in this many places,
    WINDOW_FRAMES = 24, ///< for this many frames in each.
};

typedef struct take {
    const reel_clip *clip;
    const reel_frames *frames;
    const reel_options *options;
    double motion;
    GArray *colors;
    GArray *samples; ///< The indices of the frames for a palette pass.
} take;

static int trail_frames(const take *t)
{
    double seconds = 0;
    for (guint i = 0; i < t->clip->placements->len; i++) {
        const reel_placement *placement = reel_clip_placement(t->clip, i);
        const reel_scene *scene = placement->stage ? placement->stage->scene : NULL;
        for (size_t body = 0; scene && body < scene->body_count; body++)
            seconds = fmax(seconds, reel_trail_length(scene->bodies[body].trail) / scene->tick_rate);
    }
    return (int)(seconds * t->frames->fps);
}

// A palette must miss no colour, so for that every frame is looked at.
static bool survey_frames(take *t, bool for_palette, GError **error)
{
    const int count = t->frames->count, trail = trail_frames(t);
    const int period = for_palette ? 1 : MAX(count / WINDOWS, 1);
    g_autoptr(reel_film) film = reel_film_new(t->clip, t->frames->size, REEL_FILM_SURVEY, t->options);
    g_autoptr(reel_survey) survey = reel_survey_new(t->frames->size.width, t->frames->size.height);
    bool color_awaits = false;
    for (int index = 0, last = -2, last_sample = -count; index < count; index++) {
        if (index % period >= WINDOW_FRAMES)
            continue;
        const reel_picture *picture = reel_film_picture(film, reel_frame_time(t->frames, index), error);
        if (!picture || !reel_proceed(t->options, 0, 0, error))
            return false;
        color_awaits |= reel_survey_add(survey, picture, index == last + 1, trail);
        last = index;
        if (index + 1 == count ||
            index - last_sample > count / (color_awaits ? COLOR_SAMPLES : EVEN_SAMPLES)) {
            g_array_append_val(t->samples, index);
            last_sample = index;
            color_awaits = false;
        }
    }
    t->motion = reel_survey_motion(survey);
    t->colors = reel_survey_colors(survey);
    return true;
}

static GArray *chapters_in_range(const take *t)
{
    GArray *chapters = g_array_new(false, false, sizeof(reel_chapter));
    const double start = reel_frame_time(t->frames, 0), length = t->frames->count / t->frames->fps;
    for (guint i = 0; i < t->clip->chapters->len; i++) {
        reel_chapter chapter = g_array_index(t->clip->chapters, reel_chapter, i);
        chapter =
            (reel_chapter){chapter.title, fmax(chapter.start - start, 0), fmin(chapter.end - start, length)};
        if (chapter.start < chapter.end)
            g_array_append_val(chapters, chapter);
    }
    return chapters;
}

static bool open_encoder(const take *t, reel_job *job, const GArray *chapters, GError **error)
{
    const reel_encoding encoding = {
        .path = job->path,
        .title = t->clip->scene->title,
        .width = t->frames->size.width,
        .height = t->frames->size.height,
        .fps = t->frames->fps,
        .frame_count = t->frames->count,
        .quality = t->options->quality,
        .coarseness = job->coarseness,
        .loops = t->options->loop != REEL_LOOP_ONCE,
        .transparent = t->clip->transparent,
        .motion = t->motion,
        .colors = t->colors ? (const uint32_t *)t->colors->data : NULL,
        .color_count = t->colors ? t->colors->len : 0,
        .chapters = (const reel_chapter *)chapters->data,
        .chapter_count = chapters->len,
        .audio = job->format->sound ? t->clip->scene->audio.path : NULL,
        .audio_offset = reel_frame_time(t->frames, 0),
        .threads = reel_thread_count(t->options->jobs),
    };
    job->encoder = reel_encoder_open(job->format, &encoding, error);
    return job->encoder != NULL;
}

static bool show_samples(const take *t, reel_film *film, reel_job *const *jobs, size_t count, GError **error)
{
    for (guint i = 0; i < t->samples->len; i++) {
        const reel_raster *frame =
            reel_film_frame(film, reel_frame_time(t->frames, g_array_index(t->samples, int, i)), error);
        if (!frame || !reel_proceed(t->options, 0, 0, error))
            return false;
        for (size_t j = 0; j < count; j++) {
            if (jobs[j]->format->sampled)
                reel_encoder_sample(jobs[j]->encoder, frame);
        }
    }
    reel_film_rewind(film);
    return true;
}

static bool shoot(const take *t, reel_job *const *jobs, size_t count, bool samples, int64_t *done,
                  int64_t total, GError **error)
{
    g_autoptr(GArray) chapters = chapters_in_range(t);
    g_autoptr(reel_film) film = reel_film_new(t->clip, t->frames->size, REEL_FILM_PIXELS, t->options);
    bool sound = true;
    for (size_t j = 0; sound && j < count; j++)
        sound = open_encoder(t, jobs[j], chapters, error);
    sound = sound && (!samples || show_samples(t, film, jobs, count, error));
    for (int index = 0; sound && index < t->frames->count; index++) {
        const reel_raster *frame = reel_film_frame(film, reel_frame_time(t->frames, index), error);
        sound = frame != NULL;
        for (size_t j = 0; sound && j < count; j++)
            sound = reel_encoder_write(jobs[j]->encoder, frame, error);
        sound = sound && reel_proceed(t->options, ++*done, total, error);
    }
    for (size_t j = 0; sound && j < count; j++)
        sound = reel_encoder_finish(jobs[j]->encoder, &jobs[j]->bytes, error);
    // An unfinished encoder may still be using the chapters and the colours.
    for (size_t j = 0; !sound && j < count; j++)
        reel_job_clear(jobs[j]);
    return sound;
}

bool reel_take(const reel_clip *clip, reel_job *const *jobs, size_t count, const reel_options *options,
               int64_t *done, int64_t total, GError **error)
{
    bool samples = false, surveys = false;
    for (size_t j = 0; j < count; j++) {
        samples |= jobs[j]->format->sampled;
        surveys |= jobs[j]->format->sampled || jobs[j]->format->shrinks;
    }
    g_autoptr(GArray) sample_frames = g_array_new(false, false, sizeof(int));
    take t = {clip, &jobs[0]->frames, options, .samples = sample_frames};
    if (surveys && !survey_frames(&t, samples, error))
        return false;
    const bool sound = shoot(&t, jobs, count, samples, done, total, error);
    g_clear_pointer(&t.colors, g_array_unref);
    return sound;
}
