// Plays a preset in a window, and again whenever it is saved.
#include <math.h>

#include "window/watch.h"
#include "window/window.h"

static const char keys[] = "Space              pause or play\n"
                           "Left, Right        step a tick\n"
                           "Shift+Left, Right  jump a second\n"
                           "Drag the bar       scrub\n"
                           "R, Home            restart\n"
                           "End                go to the end\n"
                           "H                  show or hide these keys\n"
                           "Q, Esc             quit";

typedef struct preview {
    invocation *call;
    watch *watch;
    view view;
    reel_preset *preset;
    reel_player *player;
    reel_player_info info;
    double time, good_time; ///< The one to show, and the last that could be drawn.
    gint64 lap;
    bool paused, down, scrubbing, shows_keys;
    char *bad_edit, *bad_tick; ///< Why the last save was not taken, and why the scene has stopped.
} preview;

// The scene that is playing stays unless the new one can be drawn.
static bool load(preview *p, reel_error *error)
{
    g_autoptr(reel_preset) preset = load_preset(p->call, p->call->operands->pdata[0], error);
    g_autoptr(reel_player) player = preset ? reel_player_new(preset, &p->call->options, error) : NULL;
    if (!player)
        return false;
    const reel_player_info info = reel_player_get_info(player);
    const double time = p->paused ? fmin(p->time, info.duration) : 0;
    if (p->player)
        view_fit(&p->view, player);
    if (!reel_player_frame_at(player, time, &(reel_frame){0}, error))
        return false;
    view_set_scene(&p->view, player);
    reel_player_free(p->player);
    reel_preset_free(p->preset);
    p->player = g_steal_pointer(&player);
    p->preset = g_steal_pointer(&preset);
    p->info = info;
    p->time = p->good_time = time;
    p->lap = 0;
    g_clear_pointer(&p->bad_tick, g_free);
    return true;
}

static void complain(char **place, const char *heading, const reel_error *error)
{
    if (error->status == REEL_CANCELLED)
        return;
    console_say("%s", error->message);
    g_free(*place);
    *place = g_strdup_printf("%s\n\n%s", heading, error->message);
}

static void reload(preview *p)
{
    reel_error error;
    g_clear_pointer(&p->bad_edit, g_free);
    if (!load(p, &error))
        complain(&p->bad_edit, "This is the last good scene. Save again to reload.", &error);
    else if (!p->call->quiet)
        console_say("%s: reloaded", (const char *)p->call->operands->pdata[0]);
}

static void go_to(preview *p, double time)
{
    p->time = fmin(fmax(time, 0), p->info.duration);
    p->lap = 0;
    g_clear_pointer(&p->bad_tick, g_free);
}

// From between two ticks, a step goes to one of them.
static void step(preview *p, int direction)
{
    const double ticks = p->time * p->info.tick_rate;
    p->paused = true;
    go_to(p, (direction > 0 ? floor(ticks + 1e-6) + 1 : ceil(ticks - 1e-6) - 1) / p->info.tick_rate);
}

static bool on_key(void *self, const char *name, bool shift)
{
    preview *p = self;
    const int direction = KEY_IS(name, "right", ".") - KEY_IS(name, "left", ",");
    if (direction && shift) {
        go_to(p, p->time + direction);
    } else if (direction) {
        step(p, direction);
    } else if (KEY_IS(name, "space")) {
        p->paused = !p->paused;
    } else if (KEY_IS(name, "r", "home")) {
        go_to(p, 0);
    } else if (KEY_IS(name, "end")) {
        p->paused = true;
        go_to(p, p->info.duration);
    } else if (KEY_IS(name, HELP_KEYS) || (p->shows_keys && KEY_IS(name, "escape"))) {
        p->shows_keys = !p->shows_keys;
    } else if (KEY_IS(name, "q", "escape")) {
        return false;
    }
    return true;
}

static void on_pointer(void *self, double x, double y, bool down)
{
    preview *p = self;
    p->scrubbing = down && (p->down ? p->scrubbing : y >= view_bar_top(&p->view));
    p->down = down;
    const double rate = p->info.tick_rate;
    if (p->scrubbing)
        go_to(p, round(view_bar_share(&p->view, x) * p->info.duration * rate) / rate);
}

static bool on_frame(void *self)
{
    preview *p = self;
    if (watch_saved(p->watch))
        reload(p);
    const double passed = window_lap(&p->lap);
    if (!p->paused && !p->scrubbing && !p->bad_tick)
        p->time = fmod(p->time + passed, p->info.duration);
    reel_error error;
    if (!view_seek(&p->view, p->time, &error)) {
        complain(&p->bad_tick, "The scene stops here. Save to reload, or press R.", &error);
        p->time = p->good_time;
        view_seek(&p->view, p->time, NULL);
    }
    p->good_time = p->time;

    // A sequence's entries have ticks of their own.
    g_autofree char *status =
        g_strdup_printf("%s   {time:.2f} / %.2f s%s", p->paused || p->bad_tick ? "Paused" : "Playing",
                        p->info.duration, p->info.is_sequence ? "" : "   tick {tick:.0f}");
    const char *problem = p->bad_edit ? p->bad_edit : p->bad_tick;
    view_paint(&p->view, &(bar){status, "H shows the keys", "H: keys", p->info.duration, p->info.tick_rate},
               &(sheet){p->shows_keys ? keys : problem, !p->shows_keys});
    return true;
}

static int run(invocation *call)
{
    preview p = {call, watch_new()};
    call->options.uses = watch_add;
    call->options.user = p.watch;
    // If it is a shipped name, a file of that name would take its place.
    watch_add(p.watch, call->operands->pdata[0]);
    reel_error error;
    const window_client client = {call, "preview", &p.view,    call->options.fps,
                                  &p,   on_key,    on_pointer, on_frame};
    const bool ran = load(&p, &error) && window_run(&client, &error) && !console_interrupted();
    view_clear(&p.view);
    reel_player_free(p.player);
    reel_preset_free(p.preset);
    watch_free(p.watch);
    g_free(p.bad_edit);
    g_free(p.bad_tick);
    return console_finish(ran, &error);
}

const command command_preview = {
    "preview",
    "PRESET",
    1,
    1,
    "trace jobs " SCENE_FLAGS " " SIZE_FLAGS,
    "Plays a preset in a window, and reloads it when it is saved.",
    run,
};
