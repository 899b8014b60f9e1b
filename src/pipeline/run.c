#include "pipeline/run.h"

#include <string.h>

#include "render/overlay.h"

/// About a millisecond's work.
enum { SLOTS_BETWEEN_CHECKS = 1 << 19 };

reel_run *reel_run_new(const reel_stage *stage, GError **error)
{
    const reel_scene *scene = stage->scene;
    g_autoptr(reel_run) run = g_new0(reel_run, 1);
    *run = (reel_run){stage, 0, g_new(double, scene->slot_count), g_new(double, scene->slot_count),
                      g_new0(double, scene->memory_count + 1)};
    run->timeline = reel_timeline_new(scene, stage->samples, stage->closes, error);
    run->physics = reel_physics_new(scene, error);
    if (!run->timeline || !run->physics ||
        !reel_physics_start(scene, reel_timeline_rewind(run->timeline), run->state, error) ||
        !reel_overlays_update(scene, run->state, run->memory, true, error))
        return NULL;
    memcpy(run->before, run->state, scene->slot_count * sizeof *run->state);
    return g_steal_pointer(&run);
}

void reel_run_free(reel_run *run)
{
    if (!run)
        return;
    reel_timeline_free(run->timeline);
    reel_physics_free(run->physics);
    g_free(run->state);
    g_free(run->before);
    g_free(run->memory);
    g_free(run);
}

bool reel_run_turn_lap(reel_run *run, GError **error)
{
    reel_world *world = (reel_world *)run->state;
    if (!run->stage->lap || world->tick != (double)run->stage->lap)
        return true;
    world->tick = world->time = 0;
    reel_timeline_rewind(run->timeline);
    return reel_overlays_update(run->stage->scene, run->state, run->memory, false, error);
}

bool reel_run_advance(reel_run *run, GError **error)
{
    const reel_scene *scene = run->stage->scene;
    if (!reel_run_turn_lap(run, error))
        return false;
    memcpy(run->before, run->state, scene->slot_count * sizeof *run->state);
    reel_world *world = (reel_world *)run->state;
    run->tick++;
    world->tick++;
    world->time = world->tick / scene->tick_rate;
    const GArray *events = reel_timeline_advance(run->timeline, run->before, world->time, error);
    return events &&
           reel_physics_tick(run->physics, run->before, run->state, (const reel_pointer_event *)events->data,
                             events->len, error) &&
           reel_overlays_update(scene, run->state, run->memory, false, error);
}

bool reel_run_advance_attended(reel_run *run, const reel_options *options, GError **error)
{
    const int64_t interval = 1 + SLOTS_BETWEEN_CHECKS / (int64_t)run->stage->scene->slot_count;
    return reel_run_advance(run, error) && (run->tick % interval != 0 || reel_proceed(options, 0, 0, error));
}

double reel_ticks_at(const reel_scene *scene, double time)
{
    const double ticks = MAX(time, 0) * scene->tick_rate;
    return fabs(ticks - round(ticks)) <= REEL_TICK_SLACK * scene->tick_rate ? round(ticks) : ticks;
}
