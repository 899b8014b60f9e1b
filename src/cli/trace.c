#include "cli.h"

static int run(invocation *call)
{
    reel_error error;
    g_autoptr(reel_preset) preset = load_preset(call, call->operands->pdata[0], &error);
    return console_finish(preset && reel_trace(preset, &call->options, console_write, NULL, &error), &error);
}

const command command_trace = {
    "trace",
    "PRESET",
    1,
    1,
    SCENE_FLAGS " " SIZE_FLAGS " jobs",
    "Prints each body's state at each tick, as CSV.",
    run,
};
