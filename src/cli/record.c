// The real pointer drives the scene in a window. The take is saved, and perhaps rendered.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "window/window.h"

/// How long the scene waits for the pointer's next report before it runs a tick: a common mouse's interval.
static const double report_seconds = 0.008;
/// A clip starts this long before the pointer first acts.
static const double lead_seconds = 0.4;
static const double longest_seconds = 7190;

static const char keys[] = "Enter, Q, Esc  finish, and save the take\n"
                           "R              discard it and start again\n"
                           "H              show or hide these keys";

typedef struct place {
    double x, y;
    bool down;
} place;

typedef struct take {
    reel_player *player;
    double clock;
    gint64 lap;
    int panel;      ///< The one that the pointer is in; a drag stays in the one where it began.
    place last;     ///< In canvas units.
    double stirred; ///< When the pointer first moved or pressed; NAN until it has.
} take;

typedef struct recorder {
    invocation *call;
    const reel_preset *preset;
    reel_options live;
    char *recording;
    GPtrArray *clips;
    view view;
    take take;
    bool shows_keys;
    reel_error failure; ///< What ended the take, if anything did.
} recorder;

static bool start_take(recorder *r, reel_error *error)
{
    reel_player *player = reel_player_new(r->preset, &r->live, error);
    if (!player)
        return false;
    view_set_scene(&r->view, player);
    reel_player_free(r->take.player);
    r->take = (take){player, .last.x = NAN, .stirred = NAN};
    return true;
}

static double rounded(double value, double parts)
{
    return round(value * parts) / parts;
}

static void push(take *t, place now)
{
    const bool is_first = isnan(t->last.x);
    if (now.x == t->last.x && now.y == t->last.y && now.down == t->last.down)
        return;
    t->clock += is_first ? 0 : window_lap(&t->lap);
    if (!is_first && isnan(t->stirred))
        t->stirred = t->clock;
    t->last = now;
    reel_player_push_pointer(t->player, rounded(t->clock, 1e5), now.x, now.y, now.down, NULL);
}

static void on_pointer(void *self, double x, double y, bool down)
{
    recorder *r = self;
    take *t = &r->take;
    x -= r->view.scene.x;
    y -= r->view.scene.y;
    t->panel = reel_player_to_canvas(t->player, t->last.down ? t->panel : -1, &x, &y);
    push(t, (place){rounded(x, 1e3), rounded(y, 1e3), down});
}

static bool on_key(void *self, const char *name, bool shift G_GNUC_UNUSED)
{
    recorder *r = self;
    if (KEY_IS(name, "r")) {
        const take old = r->take;
        if (!start_take(r, &r->failure))
            return false;
        r->take.panel = old.panel;
        push(&r->take, old.last);
    } else if (KEY_IS(name, HELP_KEYS) || (r->shows_keys && KEY_IS(name, "escape"))) {
        r->shows_keys = !r->shows_keys;
    } else if (KEY_IS(name, "return", "keypad enter", "q", "escape")) {
        return false;
    }
    return true;
}

static bool on_frame(void *self)
{
    recorder *r = self;
    take *t = &r->take;
    const double tick_rate = reel_player_get_info(t->player).tick_rate;
    t->clock += window_lap(&t->lap);
    // A frame runs the tick after its time, and that tick must not be ahead of the pointer.
    if (!view_seek(&r->view, fmax(t->clock - report_seconds - 1 / tick_rate, 0), &r->failure))
        return false;
    view_paint(&r->view,
               &(bar){"Recording   {time:.1f} s", "Enter finishes   ·   R starts again", "Enter finishes", 0,
                      tick_rate},
               &(sheet){r->shows_keys ? keys : NULL});
    return t->clock < longest_seconds;
}

static bool is_csv(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, ".csv") == 0;
}

static char *recording_beside(const char *clip)
{
    g_autofree char *stem = g_strdup(clip);
    char *end = stem + strlen(stem), *dot = strrchr(stem, '.');
    while (end > stem && end[-1] == '/')
        end--;
    *(dot && !strchr(dot, '/') ? dot : end) = '\0';
    return g_strconcat(stem, ".csv", NULL);
}

static bool sort_outputs(recorder *r, reel_error *error)
{
    const GPtrArray *outputs = r->call->outputs;
    if (!outputs->len)
        return cli_fail(error, REEL_BAD_USAGE,
                        "record needs an output; add -o take.csv, or a clip such as -o clip.gif");
    for (guint i = 0; i < outputs->len; i++) {
        if (!is_csv(outputs->pdata[i]))
            g_ptr_array_add(r->clips, outputs->pdata[i]);
        else if (r->recording)
            return cli_fail(error, REEL_BAD_USAGE, "a take is saved once; give one .csv");
        else
            r->recording = g_strdup(outputs->pdata[i]);
    }
    if (!r->recording)
        r->recording = recording_beside(r->clips->pdata[0]);
    return true;
}

static bool may_write(const recorder *r, reel_error *error)
{
    return r->call->force || !g_file_test(r->recording, G_FILE_TEST_EXISTS) ||
           cli_fail(error, REEL_BAD_INPUT,
                    "%s is already there; choose another name, or add --force to replace it", r->recording);
}

static bool check_take(const recorder *r, reel_error *error)
{
    if (reel_player_get_info(r->take.player).is_sequence)
        return cli_fail(error, REEL_BAD_INPUT,
                        "%s is a sequence, whose entries each have their own pointer; record one entry, and "
                        "name the take in its 'pointer.file'",
                        (const char *)r->call->operands->pdata[0]);
    return reel_player_check_outputs(r->take.player, r->recording, (const char *const *)r->clips->pdata,
                                     r->clips->len, error) &&
           may_write(r, error);
}

// Where the take cannot go where it should, it goes to a temporary file, and this still fails.
static bool save(const recorder *r, reel_error *error)
{
    if (isnan(r->take.stirred))
        return cli_fail(error, REEL_BAD_INPUT,
                        "the pointer did nothing in the window, so there is no take to save");
    if (may_write(r, error) && reel_player_save_pointer(r->take.player, r->recording, error)) {
        if (!r->call->quiet)
            console_say("%s: a take of %.2f s", r->recording, r->take.clock);
        return true;
    }
    g_autofree char *spare = NULL;
    const int descriptor = g_file_open_tmp("springreel-take-XXXXXX.csv", &spare, NULL);
    if (descriptor >= 0 && close(descriptor) == 0 && reel_player_save_pointer(r->take.player, spare, NULL))
        console_say("the take is in %s instead", spare);
    return false;
}

static const recorder *unsaved;

// Xlib exits when the window is killed, or the display is lost.
static void save_at_exit(void)
{
    reel_error error;
    if (unsaved && !save(unsaved, &error))
        console_say("%s", error.message);
}

static void append_argument(GString *line, const char *flag_name, const char *value)
{
    const bool is_plain = g_regex_match_simple("^[\\w./=,+-]+$", value, G_REGEX_RAW, 0);
    g_autofree char *word = is_plain ? g_strdup(value) : g_shell_quote(value);
    g_string_append_printf(line, "%s %s", flag_name, word);
}

static void say_how_to_render(const recorder *r)
{
    const invocation *call = r->call;
    g_autoptr(GString) line = g_string_new(NULL);
    append_argument(line, "springreel render", call->operands->pdata[0]);
    append_argument(line, " --pointer", r->recording);
    for (guint i = 0; i < call->assignments->len; i++)
        append_argument(line, " --set", call->assignments->pdata[i]);
    const reel_options *o = &call->options;
    const struct {
        const char *name;
        double value;
    } numbers[] = {{"from", o->from},   {"fps", o->fps},       {"scale", o->scale},
                   {"width", o->width}, {"height", o->height}, {"max-size", (double)o->max_size}};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        if (numbers[i].value > 0)
            g_string_append_printf(line, " --%s %.15g", numbers[i].name, numbers[i].value);
    }
    if (o->quality != REEL_QUALITY_NORMAL)
        append_argument(line, " --quality", o->quality == REEL_QUALITY_BEST ? "best" : "draft");
    for (guint i = 0; i < r->clips->len; i++)
        append_argument(line, " -o", r->clips->pdata[i]);
    if (!call->quiet)
        console_say("to render it%s: %s", r->clips->len ? " again" : "", line->str);
}

// The scene may move before the pointer does, so the start is cut from the clip and never from the take.
static bool plan_replay(const recorder *r, reel_preset *preset, reel_error *error)
{
    invocation *call = r->call;
    const guint given = call->assignments->len;
    if (reel_player_get_info(r->take.player).reframes)
        g_ptr_array_add(call->assignments, (char *)"pointer=null");
    g_ptr_array_add(call->assignments, (char *)"duration=auto");
    call->options.pointer = r->recording;
    call->options.from = fmax(floor((r->take.stirred - lead_seconds) * 10) / 10, 0);
    say_how_to_render(r);
    for (guint i = given; i < call->assignments->len; i++) {
        if (!reel_preset_set(preset, call->assignments->pdata[i], error))
            return false;
    }
    return true;
}

static bool record(recorder *r, reel_preset *preset, reel_error *error)
{
    if (!start_take(r, error) || !check_take(r, error))
        return false;
    const window_client client = {r->call, "record", &r->view, 0, r, on_key, on_pointer, on_frame};
    unsaved = r;
    atexit(save_at_exit);
    const bool ran = window_run(&client, &r->failure);
    unsaved = NULL;
    const bool failed = !ran || r->failure.status != REEL_OK;
    const bool saved = save(r, error);
    // A failure to save must be heard, whatever else went wrong.
    if (!saved && !isnan(r->take.stirred) && (failed || console_interrupted()))
        console_say("%s", error->message);
    if (failed)
        *error = r->failure;
    if (!saved || !plan_replay(r, preset, failed ? NULL : error) || failed || console_interrupted())
        return false;
    console_restart_clock();
    return !r->clips->len ||
           reel_render(preset, (const char *const *)r->clips->pdata, r->clips->len, &r->call->options, error);
}

static int run(invocation *call)
{
    reel_error error;
    g_autoptr(GPtrArray) clips = g_ptr_array_new();
    recorder r = {call, .live = call->options, .clips = clips};
    r.live.live = true;
    // The notes would be about the pointer that the take replaces.
    r.live.note = NULL;
    g_autoptr(reel_preset) preset =
        sort_outputs(&r, &error) ? load_preset(call, call->operands->pdata[0], &error) : NULL;
    r.preset = preset;
    const bool done = preset && record(&r, preset, &error);
    view_clear(&r.view);
    reel_player_free(r.take.player);
    g_free(r.recording);
    return console_finish(done, &error);
}

const command command_record = {
    "record",
    "PRESET -o FILE...",
    1,
    1,
    "output force trace set quality max-size jobs " SIZE_FLAGS,
    "Records the real pointer driving the scene: a .csv, or a clip with its .csv beside it.",
    run,
};
