// Rendering a clip to its outputs. All are finished out of sight before any gets its name.
#include <string.h>
#include <sys/stat.h>

#include "pipeline/outputs.h"
#include "pipeline/run.h"

static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool check_path(const reel_clip *clip, const char *const *paths, size_t index, GError **error)
{
    g_autofree char *path = g_canonicalize_filename(paths[index], NULL);
    for (size_t i = 0; i < index; i++) {
        g_autofree char *earlier = g_canonicalize_filename(paths[i], NULL);
        if (strcmp(path, earlier) == 0)
            return reel_fail(error, REEL_BAD_USAGE, "%s is given twice; name each output once", paths[index]);
    }
    for (guint i = 0; i < clip->files->len; i++) {
        if (is_same_file(path, clip->files->pdata[i]))
            return reel_fail(error, REEL_BAD_USAGE,
                             "%s is a file that the preset reads; write to another name", paths[index]);
    }
    return true;
}

static bool identify_jobs(const reel_clip *clip, const char *const *paths, size_t count,
                          const reel_options *options, GArray *jobs, GError **error)
{
    for (size_t i = 0; i < count; i++) {
        reel_job job;
        if (!reel_job_identify(&job, paths[i], clip->scene->audio.path, error) ||
            !check_path(clip, paths, i, error))
            return false;
        g_array_append_val(jobs, job);
    }
    return reel_jobs_check_options((const reel_job *)jobs->data, count, options, error);
}

static bool have_same_frames(const reel_job *a, const reel_job *b)
{
    return a->frames.size.scale == b->frames.size.scale && a->frames.pace == b->frames.pace &&
           a->frames.fps == b->frames.fps && a->frames.first == b->frames.first &&
           a->frames.count == b->frames.count;
}

// The encoded jobs that share their drawing with the one at `index`; none if an earlier one leads them.
static GPtrArray *group_at(GArray *jobs, guint index)
{
    GPtrArray *group = g_ptr_array_new();
    const reel_job *leader = &g_array_index(jobs, reel_job, index);
    for (guint i = 0; leader->format && i < jobs->len; i++) {
        reel_job *job = &g_array_index(jobs, reel_job, i);
        if (!job->format || !have_same_frames(job, leader))
            continue;
        if (i < index)
            break;
        g_ptr_array_add(group, job);
    }
    return group;
}

static bool write_document(const reel_clip *clip, reel_job *job, const reel_options *options, GError **error)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    job->file = reel_outfile_open(job->path, error);
    if (!job->file || !job->document->write(clip, &job->frames, options, bytes, error))
        return false;
    job->bytes = (int64_t)bytes->len;
    return reel_outfile_write(job->file, bytes->str, bytes->len, error);
}

static bool finish_jobs(const reel_clip *clip, GArray *jobs, const reel_options *options, GError **error)
{
    int64_t done = 0, total = 0;
    for (guint i = 0; i < jobs->len; i++) {
        g_autoptr(GPtrArray) group = group_at(jobs, i);
        total += group->len ? g_array_index(jobs, reel_job, i).frames.count : 0;
    }
    for (guint i = 0; i < jobs->len; i++) {
        reel_job *job = &g_array_index(jobs, reel_job, i);
        g_autoptr(GPtrArray) group = group_at(jobs, i);
        if (job->document && !write_document(clip, job, options, error))
            return false;
        if (group->len &&
            !reel_take(clip, (reel_job *const *)group->pdata, group->len, options, &done, total, error))
            return false;
    }
    for (reel_job *job = (reel_job *)jobs->data; job < (reel_job *)jobs->data + jobs->len; job++) {
        if (reel_job_shrinks(job) && options->max_size && job->bytes > options->max_size &&
            !reel_shrink(clip, job, options, error))
            return false;
    }
    return reel_proceed(options, total, total, error);
}

static bool render_jobs(const reel_clip *clip, GArray *jobs, const reel_options *options, GError **error)
{
    reel_job *const first = (reel_job *)jobs->data, *const end = first + jobs->len;
    for (reel_job *job = first; job < end; job++) {
        if (!reel_job_plan(job, clip, options, error))
            return false;
        if (clip->transparent && job->format && !job->format->alpha)
            reel_note(options,
                      "%s has no transparency, so the scene is laid on white; use .webm or .mov to keep it",
                      job->path);
    }
    return finish_jobs(clip, jobs, options, error);
}

GArray *reel_render_drafts(reel_clip *clip, const char *const *paths, size_t count,
                           const reel_options *options, GError **error)
{
    g_autoptr(GArray) jobs = g_array_new(false, false, sizeof(reel_job));
    g_array_set_clear_func(jobs, (GDestroyNotify)reel_job_clear);
    // The outputs are checked before any simulation.
    const bool finished = identify_jobs(clip, paths, count, options, jobs, error) &&
                          reel_clip_lay_out(clip, options, error) && render_jobs(clip, jobs, options, error);
    return finished ? g_steal_pointer(&jobs) : NULL;
}

bool reel_check_outputs(const reel_clip *clip, const char *const *paths, size_t count,
                        const reel_options *options, GError **error)
{
    g_autoptr(GArray) jobs = g_array_new(false, false, sizeof(reel_job));
    bool sound = identify_jobs(clip, paths, count, options, jobs, error);
    for (guint i = 0; sound && i < jobs->len; i++) {
        reel_job *job = &g_array_index(jobs, reel_job, i);
        const bool is_folder = job->format && *job->format->extension == '/';
        g_autofree char *path = g_build_filename(job->path, is_folder ? "frame" : NULL, NULL);
        sound = reel_job_plan(job, clip, options, error) && reel_outfile_probe(path, error);
    }
    return sound;
}

static bool render_preset(const reel_preset *preset, const char *const *paths, size_t count,
                          const reel_options *options, GError **error)
{
    options = reel_options_checked(options, error);
    g_autoptr(reel_clip) clip = options ? reel_clip_compile(preset, NULL, options, error) : NULL;
    if (!clip)
        return false;
    const char *usual =
        reel_arena_printf(clip->arena, "out/%s.%s", clip->stem, options->has_at ? "png" : "mp4");
    g_autoptr(GArray) jobs = reel_render_drafts(clip, count ? paths : &usual, MAX(count, 1), options, error);
    for (guint i = 0; jobs && i < jobs->len; i++) {
        if (!reel_job_commit(&g_array_index(jobs, reel_job, i), options, error))
            return false;
    }
    return jobs != NULL;
}

bool reel_render(const reel_preset *preset, const char *const *paths, size_t path_count,
                 const reel_options *options, reel_error *error)
{
    GError *failure = NULL;
    return reel_conclude(render_preset(preset, paths, path_count, options, &failure), &failure, error);
}

// Compiles enough of the sweep's clips to meet each value once; in a very long axis, values evenly spaced.
static bool check_sweep(const reel_preset *preset, const reel_options *options, GError **error)
{
    enum { MOST_CLIPS = 100 };
    g_autoptr(reel_arena) arena = reel_arena_new();
    reel_sweep sweep;
    if (!reel_sweep_read(arena, preset->document, preset->overrides, &sweep, error))
        return false;
    size_t clips = 0;
    for (size_t axis = 0; axis < sweep.count; axis++)
        clips = MAX(clips, MIN(sweep.axes[axis].count, MOST_CLIPS));
    for (size_t i = 0; clips > 1 && i < clips && !reel_error_is_full(*error); i++) {
        const reel_node *swept = NULL;
        for (const reel_sweep_axis *axis = sweep.axes; axis < sweep.axes + sweep.count; axis++)
            swept = reel_vars_over(arena, swept, axis->values[i * (axis->count - 1) / (clips - 1)].vars);
        reel_clip_free(reel_clip_resolve(preset, swept, options, error));
    }
    return !*error;
}

static bool check_preset(const reel_preset *preset, const reel_options *options, GError **error)
{
    g_autoptr(reel_clip) clip = reel_clip_build(preset, &options, error);
    reel_size size;
    bool sound = clip && reel_clip_size(clip, options, false, &size, error);
    for (guint i = 0; sound && i < clip->placements->len; i++) {
        const reel_stage *stage = reel_clip_placement(clip, i)->stage;
        g_autoptr(reel_run) run = stage ? reel_run_new(stage, error) : NULL;
        sound = !stage || run;
    }
    return sound && check_sweep(preset, options, error);
}

bool reel_check(const reel_preset *preset, const reel_options *options, reel_error *error)
{
    GError *failure = NULL;
    return reel_conclude(check_preset(preset, options, &failure), &failure, error);
}
