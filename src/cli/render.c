#include "cli.h"

static int run(invocation *call)
{
    reel_error error;
    g_autoptr(reel_preset) preset = load_preset(call, call->operands->pdata[0], &error);
    return console_finish(preset && reel_render(preset, (const char *const *)call->outputs->pdata,
                                                call->outputs->len, &call->options, &error),
                          &error);
}

const command command_render = {
    "render",
    "PRESET [-o FILE]...",
    1,
    1,
    "output at from to " SCENE_FLAGS " " ENCODING_FLAGS,
    "Renders a clip or a still; by default out/NAME.mp4.",
    run,
};
