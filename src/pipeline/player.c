// Frames on demand, with the caller's own pointer.
#include "core/limits.h"
#include "pipeline/outputs.h"
#include "timeline/recording.h"
#include "timeline/timeline.h"

struct reel_player {
    reel_options options;
    reel_clip *clip;
    reel_size size;
    reel_film *film;
    GArray *samples; ///< Those that were pushed.
    double last_pushed;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_player, reel_player_free)

reel_player *reel_player_new(const reel_preset *preset, const reel_options *options, reel_error *error)
{
    g_autoptr(reel_player) player = g_new0(reel_player, 1);
    GError *failure = NULL;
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

reel_player_info reel_player_get_info(const reel_player *player)
{
    const reel_clip *clip = player->clip;
    return (reel_player_info){player->size.width,
                              player->size.height,
                              player->size.scale,
                              clip->duration,
                              reel_clip_fps(clip, &player->options),
                              clip->scene->tick_rate};
}

static void take_over_pointer(reel_player *player)
{
    for (guint i = 0; i < player->clip->placements->len; i++) {
        reel_stage *stage = reel_clip_placement(player->clip, i)->stage;
        if (stage)
            stage->samples = player->samples;
    }
    reel_film_rewind(player->film);
}

// A tick that has run must replay the same from the samples, so the pointer is pinned where that tick saw it.
static void keep_the_past(reel_player *player, reel_sample *next)
{
    const double simulated = reel_film_simulated(player->film);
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

bool reel_player_frame_at(reel_player *player, double time, reel_frame *frame, reel_error *error)
{
    GError *failure = NULL;
    if (!(time >= 0 && time <= REEL_MAX_SECONDS))
        return reel_conclude(
            reel_fail(&failure, REEL_BAD_USAGE, "a frame's time must be from 0 to the limit of 2 hours"),
            &failure, error);
    const reel_raster *raster = reel_film_frame(player->film, time, &failure);
    if (raster)
        *frame = (reel_frame){raster->width, raster->height, raster->stride, raster->pixels};
    return reel_conclude(raster, &failure, error);
}
