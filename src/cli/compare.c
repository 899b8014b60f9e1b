#include "cli.h"

static bool collect(void *text, const char *piece, size_t length)
{
    g_string_append_len(text, piece, (gssize)length);
    return true;
}

static bool render(const invocation *call, const reel_comparison *comparison, reel_error *error)
{
    g_autoptr(GString) yaml = g_string_new(NULL);
    if (!reel_compare_preset(comparison, &call->options, collect, yaml, error))
        return false;
    g_autoptr(reel_preset) preset = reel_preset_parse("compare.yaml", yaml->str, error);
    return preset && apply_assignments(call, preset, error) &&
           reel_render(preset, (const char *const *)call->outputs->pdata, call->outputs->len, &call->options,
                       error);
}

static int run(invocation *call)
{
    if (call->json + call->print_preset + (call->outputs->len > 0) > 1) {
        console_say("--json, --print-preset and -o exclude each other; give one, and use '>' to keep what is "
                    "printed");
        return EXIT_BAD_USAGE;
    }
    if (call->print_preset && call->assignments->len) {
        console_say("--set does not change the printed preset; edit that, or give --set when you render it");
        return EXIT_BAD_USAGE;
    }
    const reel_comparison comparison = {
        (const char *const *)call->operands->pdata,
        call->operands->len,
        (const char *const *)call->labels->pdata,
        call->labels->len,
        call->scene,
        call->theme,
    };
    reel_error error;
    return console_finish(call->json ? reel_compare_figures(&comparison, console_write, NULL, &error)
                          : call->print_preset
                              ? reel_compare_preset(&comparison, &call->options, console_write, NULL, &error)
                              : render(call, &comparison, &error),
                          &error);
}

const command command_compare = {
    "compare",
    "CURVE... [-o FILE]...",
    1,
    G_MAXUINT,
    "output label scene theme print-preset json at from to " SCENE_FLAGS " " ENCODING_FLAGS,
    "Renders 1 to 8 curves side by side; by default out/compare.mp4.",
    run,
};
