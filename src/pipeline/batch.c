// Running a batch: one pass finds the files that are out of date, and a second renders them.
#include <pthread.h>

#include "core/pool.h"
#include "pipeline/batch_hash.h"
#include "pipeline/batch_ledger.h"

enum { STEPS_PER_CLIP = 1000 };

typedef struct batch_run {
    const reel_batch_plan *plan;
    const reel_options *options;
    reel_hasher *hasher;
    reel_ledger *ledger;
    int threads;
    GPtrArray *stale; ///< The items to render.

    pthread_mutex_t lock; ///< Over what follows, the caller's callbacks, and adding to the ledger.
    int64_t done, total;
    bool cancelled;
} batch_run;

/// One item being worked on. It is the `user` of that item's callbacks.
typedef struct task {
    batch_run *run;
    reel_batch_item *item;
    int64_t steps;
} task;

static bool on_progress(void *user, int64_t done, int64_t total)
{
    task *t = user;
    batch_run *run = t->run;
    const int64_t steps = MAX(t->steps, total ? done * STEPS_PER_CLIP / total : 0);
    pthread_mutex_lock(&run->lock);
    run->done += steps - t->steps;
    run->cancelled = run->cancelled || !reel_proceed(run->options, run->done, run->total, NULL);
    const bool proceeds = !run->cancelled;
    pthread_mutex_unlock(&run->lock);
    t->steps = steps;
    return proceeds;
}

static void on_note(void *user, const char *message)
{
    reel_batch_item *item = ((task *)user)->item;
    if (!item->notes)
        item->notes = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(item->notes, g_strdup(message));
}

static void on_uses(void *user, const char *path)
{
    batch_run *run = ((task *)user)->run;
    pthread_mutex_lock(&run->lock);
    run->options->uses(run->options->user, path);
    pthread_mutex_unlock(&run->lock);
}

static reel_options options_for(task *t)
{
    reel_options options = *t->run->options;
    options.user = t;
    options.progress = on_progress;
    options.note = NULL;
    options.written = NULL;
    options.uses = options.uses ? on_uses : NULL;
    return options;
}

static const reel_node *swept_vars(reel_arena *arena, const reel_batch_item *item)
{
    return reel_sweep_vars(arena, &item->source->sweep, item->combination);
}

static void check_item(void *data, size_t index, int worker G_GNUC_UNUSED)
{
    batch_run *run = data;
    reel_batch_item *item = &run->plan->items[index];
    task t = {run, item};
    const reel_options options = options_for(&t);
    if (!on_progress(&t, 0, 0))
        return;
    g_autoptr(reel_arena) arena = reel_arena_new();
    g_autoptr(reel_clip) clip =
        reel_clip_resolve(item->source->preset, swept_vars(arena, item), &options, &item->error);
    if (!clip || !reel_hash_clip(run->hasher, clip, &item->hash, &item->error))
        return;
    item->title = g_strdup(clip->scene->title);
    for (size_t format = 0; format < run->plan->format_count; format++) {
        reel_batch_file *file = &item->files[format];
        file->receipt.hash = reel_hash_output(&item->hash, &run->plan->formats[format], run->options);
        const reel_receipt *found =
            run->plan->settings.force
                ? NULL
                : reel_ledger_find(run->ledger, file->receipt.file, &file->receipt.hash);
        if (found)
            *file = (reel_batch_file){*found, true};
    }
}

// The receipt is for our own draft, since another run may replace the file as soon as it has its name.
static bool publish(batch_run *run, const reel_job *job, reel_batch_file *file, GError **error)
{
    reel_receipt *receipt = &file->receipt;
    receipt->bytes = job->bytes;
    receipt->width = job->frames.size.width;
    receipt->height = job->frames.size.height;
    receipt->frames = job->frames.count;
    receipt->fps = job->frames.fps;
    if (!reel_digest_file(reel_job_draft(job), &receipt->sha256, error))
        return false;
    pthread_mutex_lock(&run->lock);
    file->ready = reel_ledger_add(run->ledger, receipt, error) && reel_job_commit(job, run->options, error);
    pthread_mutex_unlock(&run->lock);
    return file->ready;
}

static bool is_unchanged(batch_run *run, const reel_clip *clip, reel_batch_item *item)
{
    reel_digest now;
    return reel_hash_clip(run->hasher, clip, &now, &item->error) &&
           (g_str_equal(now.text, item->hash.text) ||
            reel_fail(&item->error, REEL_FAILED,
                      "a file that the preset reads changed during the batch; run the batch again"));
}

static bool render_files(batch_run *run, reel_batch_item *item, reel_options *options)
{
    const reel_batch_plan *plan = run->plan;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    bool has_still = false, has_shrinker = false;
    for (size_t format = 0; format < plan->format_count; format++) {
        if (item->files[format].ready)
            continue;
        g_ptr_array_add(paths, reel_batch_path(plan, item->files[format].receipt.file));
        has_still |= reel_job_is_still(&plan->formats[format]);
        has_shrinker |= reel_job_shrinks(&plan->formats[format]);
    }
    // The files that these two are for may be up to date.
    options->has_at &= has_still;
    options->max_size *= has_shrinker;

    g_autoptr(reel_arena) arena = reel_arena_new();
    g_autoptr(reel_clip) clip =
        reel_clip_compile(item->source->preset, swept_vars(arena, item), options, &item->error);
    g_autoptr(GArray) jobs =
        clip ? reel_render_drafts(clip, (const char *const *)paths->pdata, paths->len, options, &item->error)
             : NULL;
    if (!jobs || !is_unchanged(run, clip, item))
        return false;
    const reel_job *job = (const reel_job *)jobs->data;
    for (reel_batch_file *file = item->files; file < item->files + plan->format_count; file++) {
        if (!file->ready && !publish(run, job++, file, &item->error))
            return false;
    }
    return true;
}

static void render_item(void *data, size_t index, int worker G_GNUC_UNUSED)
{
    batch_run *run = data;
    task t = {run, run->stale->pdata[index]};
    reel_options options = options_for(&t);
    options.note = on_note;
    options.uses = NULL;
    // Clips share the processors better than one clip's stages do, so a clip gets only threads that are
    // spare.
    const size_t threads = (size_t)run->threads, clips = run->stale->len;
    options.jobs = (int)MAX(threads / clips + (index < threads % clips), 1);
    t.item->rendered = on_progress(&t, 0, 0) && render_files(run, t.item, &options);
    if (t.item->error && t.item->error->code == REEL_CANCELLED)
        g_clear_error(&t.item->error);
    on_progress(&t, 1, 1);
}

static bool is_ready(const reel_batch_plan *plan, const reel_batch_item *item)
{
    bool ready = true;
    for (size_t format = 0; format < plan->format_count; format++)
        ready &= item->files[format].ready;
    return ready;
}

static void work(batch_run *run)
{
    const reel_batch_plan *plan = run->plan;
    reel_pool *pool = reel_pool_new(run->threads);
    reel_pool_run(pool, plan->item_count, check_item, run);
    for (size_t i = 0; i < plan->item_count; i++) {
        if (!plan->items[i].error && !is_ready(plan, &plan->items[i]))
            g_ptr_array_add(run->stale, &plan->items[i]);
    }
    run->total = (int64_t)run->stale->len * STEPS_PER_CLIP;
    reel_pool_run(pool, run->stale->len, render_item, run);
    reel_pool_free(pool);
}

static void count_outcomes(const reel_batch_plan *plan, reel_batch_tally *tally)
{
    for (const reel_batch_item *item = plan->items; item < plan->items + plan->item_count; item++) {
        tally->rendered += item->rendered;
        tally->skipped += !item->rendered && is_ready(plan, item);
        tally->failed += item->error != NULL;
    }
}

static bool run_plan(const reel_batch_plan *plan, const reel_options *options, reel_batch_tally *tally,
                     GError **error)
{
    const bool has_gallery = !plan->settings.shard;
    if (!reel_jobs_check_options(plan->formats, plan->format_count, options, error) ||
        (has_gallery && !reel_gallery_check(plan, error)))
        return false;
    g_autoptr(reel_ledger) ledger = reel_ledger_open(plan, error);
    if (!ledger)
        return false;
    g_autoptr(reel_hasher) hasher = reel_hasher_new();
    g_autoptr(GPtrArray) stale = g_ptr_array_new();
    batch_run run = {plan, options, hasher, ledger, reel_thread_count(options->jobs), stale};
    pthread_mutex_init(&run.lock, NULL);
    work(&run);
    pthread_mutex_destroy(&run.lock);
    count_outcomes(plan, tally);

    if (run.cancelled)
        reel_report(error, REEL_CANCELLED, "cancelled");
    const bool closed = reel_ledger_close(ledger, has_gallery && !run.cancelled, error);
    return reel_batch_report(plan, options, error) && closed && !run.cancelled;
}

bool reel_batch(const reel_preset *const *presets, size_t preset_count, const reel_batch_options *batch,
                const reel_options *options, reel_batch_tally *tally, reel_error *error)
{
    GError *failure = NULL;
    reel_batch_tally counted = {0};
    options = reel_options_checked(options, &failure);
    g_autoptr(reel_batch_plan) plan =
        options ? reel_batch_plan_new(presets, preset_count, batch, &failure) : NULL;
    const bool succeeded = plan && run_plan(plan, options, &counted, &failure);
    if (tally)
        *tally = counted;
    return reel_conclude(succeeded, &failure, error);
}
