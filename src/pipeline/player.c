// Frames on demand, with the caller's own pointer.
#include "core/limits.h"
#include "pipeline/outputs.h"
#include "pipeline/trace.h"
#include "timeline/recording.h"

struct reel_player {
    reel_options options;
    reel_clip *clip;
    reel_size size;
    reel_film *film;
    GArray *samples; ///< Those that were pushed.
    double last_pushed;
    double reached;   ///< The scene time of the tick that the last frame reached.
    double simulated; ///< The latest that any frame has, since the first sample was pushed.
    double traced;    ///< That of the rows that were last written; NAN if none were.
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_player, reel_player_free)

reel_player *reel_player_new(const reel_preset *preset, const reel_options *options, reel_error *error)
{
    g_autoptr(reel_player) player = g_new0(reel_player, 1);
    GError *failure = NULL;
    player->traced = NAN;
    player->samples = g_array_new(false, false, sizeof(reel_sample));
    player->clip = reel_clip_build(preset, &options, &failure);
    if (!reel_conclude(player->clip && reel_clip_size(player->clip, options, false, &player->size, &failure),
                       &failure, error))
        return NULL;
    player->options = *options;
    player->film = reel_film_new(player->clip, player->size, REEL_FILM_PIXELS, &player->options);
    return g_steal_pointer(&player);
}

void reel_player_free(reel_player *player)
{
    if (!player)
        return;
    reel_film_free(player->film);
    reel_clip_free(player->clip);
    g_array_unref(player->samples);
    g_free(player);
}

static bool reframes(const reel_part *part)
{
    bool any = false;
    for (size_t i = 0; i < part->stage_count; i++) {
        const reel_pointer_plan *plan = &part->stages[i].scene->pointer;
        any |= plan->from != 0 || !isnan(plan->until) || plan->speed != 1 || !isnan(plan->max_idle) ||
               plan->fit || plan->columns || plan->time_unit;
    }
    return any;
}

reel_player_info reel_player_get_info(const reel_player *player)
{
    const reel_clip *clip = player->clip;
    return (reel_player_info){player->size.width,
                              player->size.height,
                              player->size.scale,
                              clip->duration,
                              reel_clip_fps(clip, &player->options),
                              clip->scene->tick_rate,
                              clip->root.entry_count > 0,
                              reframes(&clip->root)};
}

void reel_player_resize(reel_player *player, int width, int height)
{
    const reel_vec own = player->clip->root.size;
    const double scale =
        fmin(CLAMP(width, 1, REEL_MAX_SIDE) / own.x, CLAMP(height, 1, REEL_MAX_SIDE) / own.y);
    if (scale == player->size.scale)
        return;
    player->size = reel_clip_scaled(player->clip, scale);
    reel_film_free(player->film);
    player->film = reel_film_new(player->clip, player->size, REEL_FILM_PIXELS, &player->options);
}

static double distance_to(reel_box box, reel_vec at)
{
    return hypot(at.x - reel_clamp(at.x, box.left, box.right), at.y - reel_clamp(at.y, box.top, box.bottom));
}

int reel_player_to_canvas(const reel_player *player, int panel, double *x, double *y)
{
    const reel_clip *clip = player->clip;
    const reel_vec at = {*x / player->size.scale, *y / player->size.scale};
    // The clip's own panels are placed last.
    const int count = (int)clip->root.stage_count;
    const reel_placement *panels = reel_clip_placement(clip, clip->placements->len - (guint)count);
    if (panel < 0 || panel >= count) {
        panel = 0;
        for (int i = 1; i < count; i++)
            panel = distance_to(panels[i].box, at) <= distance_to(panels[panel].box, at) ? i : panel;
    }
    const reel_box box = panels[panel].box;
    const double units = panels[panel].stage->scene->canvas.size.x / (box.right - box.left);
    *x = (at.x - box.left) * units;
    *y = (at.y - box.top) * units;
    return panel;
}

static void take_over_pointer(reel_player *player)
{
    for (guint i = 0; i < player->clip->placements->len; i++) {
        reel_stage *stage = reel_clip_placement(player->clip, i)->stage;
        if (stage)
            stage->samples = player->samples;
    }
    reel_film_rewind(player->film);
    player->simulated = 0;
}

// A tick that has run must replay the same from the samples, so the pointer is pinned where that tick saw it.
static void keep_the_past(reel_player *player, reel_sample *next)
{
    const double simulated = player->simulated;
    reel_sample held = g_array_index(player->samples, reel_sample, player->samples->len - 1);
    if (simulated > held.time + REEL_TICK_SLACK) {
        held.time = simulated;
        g_array_append_val(player->samples, held);
    }
    next->time =
        fmax(next->time, simulated > 0 ? fmax(held.time, simulated + 2 * REEL_TICK_SLACK) : held.time);
}

bool reel_player_push_pointer(reel_player *player, double time, double x, double y, bool down,
                              reel_error *error)
{
    GError *failure = NULL;
    if (!(time >= player->last_pushed && time <= REEL_MAX_SECONDS) || !isfinite(x) || !isfinite(y))
        return reel_conclude(
            reel_fail(
                &failure, REEL_BAD_USAGE,
                "a pointer sample must be finite, no earlier than the last, and within the limit of 2 hours"),
            &failure, error);
    reel_sample sample = {time, x, y, down};
    if (player->samples->len == 0)
        take_over_pointer(player);
    else
        keep_the_past(player, &sample);
    g_array_append_val(player->samples, sample);
    player->last_pushed = time;
    return reel_conclude(true, &failure, error);
}

static reel_rect changed_rect(const reel_raster *raster)
{
    reel_rect all = {raster->width, raster->height, 0, 0};
    for (int row = 0; row < raster->tile_rows; row++) {
        for (int column = 0; column < raster->tile_columns; column++) {
            if (raster->changed[row * raster->tile_columns + column])
                all = (reel_rect){MIN(all.left, column * REEL_TILE), MIN(all.top, row * REEL_TILE),
                                  MAX(all.right, MIN((column + 1) * REEL_TILE, raster->width)),
                                  MIN((row + 1) * REEL_TILE, raster->height)};
        }
    }
    return all.right ? all : (reel_rect){0};
}

static void mark_reach(reel_player *player)
{
    player->reached = 0;
    for (guint i = 0; i < player->clip->placements->len; i++) {
        const reel_run *run = reel_film_run(player->film, i);
        if (run)
            player->reached = fmax(player->reached, (double)run->tick / run->stage->scene->tick_rate);
    }
    player->simulated = fmax(player->simulated, player->reached);
}

bool reel_player_frame_at(reel_player *player, double time, reel_frame *frame, reel_error *error)
{
    GError *failure = NULL;
    if (!(time >= 0 && time <= REEL_MAX_SECONDS))
        return reel_conclude(
            reel_fail(&failure, REEL_BAD_USAGE, "a frame's time must be from 0 to the limit of 2 hours"),
            &failure, error);
    const reel_raster *raster = reel_film_frame(player->film, time, &failure);
    mark_reach(player);
    if (raster)
        *frame =
            (reel_frame){raster->width, raster->height, raster->stride, raster->pixels, changed_rect(raster)};
    return reel_conclude(raster, &failure, error);
}

static bool trace(reel_player *player, reel_writer *write, void *user, GError **error)
{
    if (player->traced == player->reached)
        return true;
    g_autoptr(GString) csv = g_string_new(isnan(player->traced) ? REEL_TRACE_HEADER : NULL);
    player->traced = player->reached;
    guint panel = 0;
    for (guint i = 0; i < player->clip->placements->len; i++) {
        const reel_run *run = reel_film_run(player->film, i);
        const reel_placement *placement = reel_clip_placement(player->clip, i);
        panel = placement->has_left || placement->has_above ? panel + 1 : 0;
        if (run && !reel_trace_state(&(reel_tracer){csv, write, user}, run, panel, error))
            return false;
    }
    return reel_flush(csv, write, user, error);
}

bool reel_player_trace(reel_player *player, reel_writer *write, void *user, reel_error *error)
{
    GError *failure = NULL;
    return reel_conclude(trace(player, write, user, &failure), &failure, error);
}

bool reel_player_save_pointer(const reel_player *player, const char *path, reel_error *error)
{
    GError *failure = NULL;
    g_autoptr(GString) csv = g_string_new(NULL);
    reel_samples_print((const reel_sample *)player->samples->data, player->samples->len, csv);
    return reel_conclude(reel_write_file(path, csv->str, csv->len, &failure), &failure, error);
}

bool reel_player_check_outputs(const reel_player *player, const char *recording, const char *const *clips,
                               size_t clip_count, reel_error *error)
{
    GError *failure = NULL;
    return reel_conclude(reel_check_outputs(player->clip, clips, clip_count, &player->options, &failure) &&
                             reel_outfile_probe(recording, &failure),
                         &failure, error);
}
