#include "pipeline/loop.h"

#include <string.h>

#include "core/limits.h"
#include "pipeline/rehearsal.h"
#include "pipeline/run.h"
#include "render/trails.h"

/// How far a body may be from where it was a lap before, in the scene's units.
static const double seam_units = 0.02;
static const double longest_search_seconds = 300;
enum { FEWEST_LAPS = 8 };

/// All panels run in step.
typedef struct ensemble {
    const reel_part *part;
    GPtrArray *runs;
    GPtrArray *marks; ///< For each run, two states in a row: a place alone does not fix the way on.
    const reel_options *options;
} ensemble;

static void end_ensemble(ensemble *e)
{
    g_clear_pointer(&e->runs, g_ptr_array_unref);
    g_clear_pointer(&e->marks, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ensemble, end_ensemble)

static bool start_ensemble(ensemble *e, GError **error)
{
    e->runs = g_ptr_array_new_with_free_func((GDestroyNotify)reel_run_free);
    e->marks = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < e->part->stage_count; i++) {
        reel_run *run = reel_run_new(&e->part->stages[i], error);
        if (!run)
            return false;
        g_ptr_array_add(e->runs, run);
        g_ptr_array_add(e->marks, g_new0(double, 2 * run->stage->scene->slot_count));
    }
    return true;
}

static bool advance(const ensemble *e, int64_t ticks, GError **error)
{
    for (guint i = 0; i < e->runs->len; i++) {
        for (int64_t tick = 0; tick < ticks; tick++) {
            if (!reel_run_advance_attended(e->runs->pdata[i], e->options, error))
                return false;
        }
    }
    return true;
}

static void mark(const ensemble *e)
{
    for (guint i = 0; i < e->runs->len; i++) {
        const reel_run *run = e->runs->pdata[i];
        const size_t count = run->stage->scene->slot_count;
        memcpy(e->marks->pdata[i], run->before, count * sizeof(double));
        memcpy((double *)e->marks->pdata[i] + count, run->state, count * sizeof(double));
    }
}

// A body that is not as it was at the mark, or NULL.
static const reel_body *stray(const ensemble *e, double tolerance)
{
    const reel_body *body = NULL;
    for (guint i = 0; !body && i < e->runs->len; i++) {
        const reel_run *run = e->runs->pdata[i];
        const reel_scene *scene = run->stage->scene;
        int trail_ticks = 0;
        body = reel_visible_change(scene, (double *)e->marks->pdata[i] + scene->slot_count, run->state,
                                   tolerance, false, &trail_ticks);
        body = body ? body
                    : reel_visible_change(scene, e->marks->pdata[i], run->before, tolerance, false,
                                          &trail_ticks);
    }
    return body;
}

// With no pointer to set the pace, the lap is the motion's own period. 0 if it has none.
static bool find_period(const reel_part *part, const reel_options *options, int64_t *period, GError **error)
{
    g_auto(ensemble) e = {.part = part, .options = options};
    const double tick_rate = part->stages->scene->tick_rate;
    if (!start_ensemble(&e, error) || !advance(&e, (int64_t)(10 * tick_rate), error))
        return false;
    mark(&e);
    bool has_left = false;
    for (*period = 1; (double)*period <= longest_search_seconds / 5 * tick_rate; ++*period) {
        if (!advance(&e, 1, error))
            return false;
        if (has_left && !stray(&e, 5 * seam_units))
            return true;
        has_left |= stray(&e, 1) != NULL;
    }
    *period = 0;
    return true;
}

static bool fail_to_repeat(const reel_part *part, const reel_body *body, const char *cause, GError **error)
{
    return reel_fail_at(
        error, body ? body->pos : part->pos,
        "the motion never repeats, so it cannot loop seamlessly: %s%s%s%s; "
        "drive it with the pointer and add friction, set 'duration' to its period, or use --loop forever",
        body ? "'" : "", body ? body->name : "", body ? "' " : "", cause);
}

static bool choose_lap(reel_part *part, double duration, const reel_options *options, int64_t *lap,
                       double *tolerance, GError **error)
{
    const reel_scene *scene = part->stages->scene;
    reel_natural_length length;
    if (!reel_rehearse_length(part, options, &length, error))
        return false;
    if (isnan(duration) && length.still_moving && length.pointer_seconds == 0) {
        *tolerance = 5 * seam_units;
        return find_period(part, options, lap, error) &&
               (*lap || fail_to_repeat(part, NULL, "it has no period under a minute", error));
    }
    // Tenths of a second are whole frames at the usual rates.
    const double least = ceil(length.pointer_seconds * 10 - 1e-6) / 10;
    const double seconds = !isnan(duration)      ? duration
                           : length.still_moving ? least
                                                 : ceil(length.seconds * 10 - 1e-6) / 10;
    if (seconds < length.pointer_seconds - REEL_TICK_SLACK)
        reel_note(
            options,
            "the loop is longer than the duration, so that the pointer can finish and return to its start");
    *lap = (int64_t)ceil(
        reel_ticks_at(scene, seconds < length.pointer_seconds - REEL_TICK_SLACK ? least : seconds));
    return true;
}

static int64_t longest_trail(const reel_part *part)
{
    int longest = 0;
    for (const reel_stage *stage = part->stages; stage < part->stages + part->stage_count; stage++) {
        for (size_t i = 0; i < stage->scene->body_count; i++)
            longest = MAX(longest, reel_trail_length(stage->scene->bodies[i].trail));
    }
    return longest;
}

// A formula of `time` starts again with each lap, and leaps there unless the lap is its period. Called one
// tick into a lap, with the mark at its start.
static const reel_body *leaper(const ensemble *e)
{
    for (guint i = 0; i < e->runs->len; i++) {
        const reel_run *run = e->runs->pdata[i];
        const reel_scene *scene = run->stage->scene;
        for (const reel_body *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
            for (size_t copy = 0; copy < (size_t)body->count; copy++) {
                const reel_actor then = reel_actor_at(scene, run->before, body, copy),
                                 now = reel_actor_at(scene, run->state, body, copy);
                if (reel_self(&now)->jumped != 0 && reel_self(&then)->jumped != 0 &&
                    reel_self(&now)->speed > 3 * reel_self(&then)->speed + 2 * reel_scene_unit(scene))
                    return body;
            }
        }
    }
    return NULL;
}

static bool check_lap(const ensemble *e, int64_t lap, bool has_pointer, GError **error)
{
    mark(e);
    bool moves = has_pointer;
    for (int64_t tick = 0; tick < lap && (tick == 0 || !moves); tick++) {
        if (!advance(e, 1, error))
            return false;
        if (tick == 0 && leaper(e))
            return fail_to_repeat(e->part, leaper(e), "jumps where the clock starts again", error);
        moves |= stray(e, 1) != NULL;
    }
    return moves || fail_to_repeat(e->part, NULL, "it comes to rest", error);
}

bool reel_find_loop(reel_part *part, double duration, const reel_options *options, double *start,
                    GError **error)
{
    const double tick_rate = part->stages->scene->tick_rate;
    for (size_t i = 0; i < part->stage_count; i++) {
        part->stages[i].closes = true;
        if (part->entry_count || part->stages[i].scene->tick_rate != tick_rate)
            return reel_fail(
                error, REEL_BAD_USAGE,
                "--loop seamless takes one scene at one tick rate, not a sequence; use --loop forever");
    }
    int64_t lap = 0;
    double tolerance = seam_units;
    if (!choose_lap(part, duration, options, &lap, &tolerance, error))
        return false;
    lap = MAX(lap, 1);
    for (size_t i = 0; i < part->stage_count; i++)
        part->stages[i].lap = lap;
    part->duration = (double)lap / tick_rate;

    g_auto(ensemble) e = {.part = part, .options = options};
    if (!start_ensemble(&e, error))
        return false;
    // The laps before must be the same too, as far back as a trail reaches.
    const int64_t needed = 1 + (longest_trail(part) + lap - 1) / lap;
    const int64_t most = needed + MAX(FEWEST_LAPS, (int64_t)(longest_search_seconds / part->duration));
    const reel_body *body = NULL;
    for (int64_t laps = 0, alike = 0; laps < most; laps++) {
        mark(&e);
        if (!advance(&e, lap, error))
            return false;
        const reel_body *different = stray(&e, tolerance);
        body = different ? different : body;
        alike = different ? 0 : alike + 1;
        if (alike == needed) {
            *start = (double)(laps * lap) / tick_rate;
            return check_lap(&e, lap,
                             !body || reel_timeline_end(((reel_run *)e.runs->pdata[0])->timeline) > 0, error);
        }
    }
    return fail_to_repeat(part, body, "ends each lap somewhere new", error);
}
