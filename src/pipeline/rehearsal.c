#include "pipeline/rehearsal.h"

#include <string.h>

#include "core/limits.h"
#include "pipeline/run.h"
#include "render/overlay.h"
#include "render/trails.h"

static const double cap_seconds = 10, hold_seconds = 0.5;
/// A fifth of a pixel at 1080p.
static const double visible_units = 0.06;

static bool differs(const reel_property *a, const reel_property *b, double tolerance)
{
    const double reach =
        MAX(MAX(fabs(b[REEL_W].value), fabs(b[REEL_H].value)) / 2, fabs(b[REEL_RADIUS].value));
    const double turn = a[REEL_ANGLE].value - b[REEL_ANGLE].value;
    if (turn != 0 && fabs(remainder(turn, 360)) * G_PI / 180 * reach > tolerance)
        return true;
    // How far each may differ: lengths by the tolerance, and colours by about a level.
    const double allowed[REEL_BUILT_IN_PROPERTIES] = {
        tolerance, tolerance, INFINITY, tolerance / reach, 1 / 255.0, tolerance, tolerance, tolerance,
        0.5,       0.5,       0.5,      1 / 255.0,
    };
    for (size_t i = 0; i < REEL_BUILT_IN_PROPERTIES; i++) {
        if (fabs(a[i].value - b[i].value) > allowed[i])
            return true;
    }
    return false;
}

// An unseen body still counts while it is on the canvas: overlays and other bodies may hang on it.
static bool is_in_sight(const reel_actor *actor)
{
    return reel_boxes_meet(reel_actor_bounds(actor, reel_actor_pose(actor)), reel_scene_box(actor->scene));
}

const reel_body *reel_visible_change(const reel_scene *scene, double *anchor, const double *state,
                                     double tolerance, bool catch_up, int *trail_ticks)
{
    const reel_body *changed = NULL;
    *trail_ticks = 0;
    for (const reel_body *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        for (size_t copy = 0; copy < (size_t)body->count; copy++) {
            const reel_actor then = reel_actor_at(scene, anchor, body, copy),
                             now = reel_actor_at(scene, state, body, copy);
            if (!differs(reel_self(&then)->p, reel_self(&now)->p, tolerance * reel_scene_unit(scene)))
                continue;
            if (changed != body && (is_in_sight(&then) || is_in_sight(&now))) {
                changed = body;
                *trail_ticks = MAX(*trail_ticks, reel_trail_length(body->trail));
            }
            if (catch_up)
                memcpy(anchor + reel_copy_slot(body, copy), now.scope.self, body->stride * sizeof *anchor);
        }
    }
    return changed;
}

static bool rehearse_stage(const reel_stage *stage, const reel_options *options, reel_natural_length *length,
                           GError **error)
{
    const reel_scene *scene = stage->scene;
    g_autoptr(reel_run) run = reel_run_new(stage, error);
    if (!run)
        return false;
    const double pointer_end = reel_timeline_end(run->timeline), cap = pointer_end + cap_seconds;
    if (pointer_end > REEL_MAX_SECONDS)
        return reel_fail_at(
            error, scene->pointer.file.pos,
            "the recording lasts past the limit of 2 hours; shorten it with 'until' or 'max_idle'");
    g_autofree double *anchor = g_memdup2(run->state, scene->slot_count * sizeof *anchor);
    double moved = 0, faded = pointer_end, read = reel_overlays_busy_until(scene, NULL, run->state);
    while ((double)run->tick < reel_ticks_at(scene, cap)) {
        if (!reel_run_advance_attended(run, options, error))
            return false;
        int trail_ticks = 0;
        if (reel_visible_change(scene, anchor, run->state, visible_units, true, &trail_ticks)) {
            moved = reel_world_of(run->state)->time;
            faded = fmax(faded, moved + trail_ticks / scene->tick_rate);
        }
        // Otherwise a creep too slow to see would add up, and count long after the body seems to have
        // stopped.
        if (run->tick % (int64_t)ceil(hold_seconds * scene->tick_rate) == 0)
            memcpy(anchor, run->state, scene->slot_count * sizeof *anchor);
        read = fmax(read, reel_overlays_busy_until(scene, run->before, run->state));
    }
    const bool still_moving = moved > cap - hold_seconds;
    const double seconds =
        fmax(still_moving ? cap : faded + hold_seconds, read + (still_moving ? 0 : hold_seconds));
    *length = (reel_natural_length){fmax(length->seconds, fmin(seconds, REEL_MAX_SECONDS)),
                                    fmax(length->pointer_seconds, pointer_end),
                                    length->still_moving || still_moving};
    return true;
}

bool reel_rehearse_length(const reel_part *part, const reel_options *options, reel_natural_length *length,
                          GError **error)
{
    *length = (reel_natural_length){0};
    for (size_t i = 0; i < part->stage_count; i++) {
        if (!rehearse_stage(&part->stages[i], options, length, error))
            return false;
    }
    return true;
}

static bool has_same_overlays(const reel_scene *a, const reel_scene *b)
{
    bool same = a->show.count == b->show.count && a->memory_count == b->memory_count;
    for (size_t i = 0; same && i < a->show.count; i++)
        same =
            a->show.items[i].kind == b->show.items[i].kind && a->show.items[i].slot == b->show.items[i].slot;
    return same;
}

bool reel_rehearse_endings(reel_arena *arena, const reel_part *part, double seconds,
                           const reel_options *options, GError **error)
{
    const double **endings = reel_arena_array(arena, const double *, part->stage_count);
    bool shared = true;
    for (size_t i = 0; i < part->stage_count; i++) {
        const reel_stage *stage = &part->stages[i];
        shared &= has_same_overlays(stage->scene, part->stages->scene);
        if (!reel_overlays_need_endings(stage->scene))
            continue;
        g_autoptr(reel_run) run = reel_run_new(stage, error);
        while (run && (double)run->tick < reel_ticks_at(stage->scene, seconds)) {
            if (!reel_run_advance_attended(run, options, error))
                return false;
        }
        if (!run)
            return false;
        endings[i] = reel_arena_adopt(arena, g_steal_pointer(&run->memory), g_free);
    }
    // Panels share their axes, so that they can be compared.
    for (size_t i = 0; i < part->stage_count; i++) {
        part->stages[i].endings = shared ? endings : &endings[i];
        part->stages[i].own_ending = endings[i];
        part->stages[i].ending_count = !endings[i] ? 0 : shared ? part->stage_count : 1;
    }
    return true;
}
