#include "cli.h"

static int run(invocation *call)
{
    int status = 0;
    for (guint i = 0; i < call->operands->len && status != EXIT_INTERRUPTED; i++) {
        const char *name = call->operands->pdata[i];
        reel_error error;
        g_autoptr(reel_preset) preset = load_preset(call, name, &error);
        const int own = console_finish(preset && reel_check(preset, &call->options, &error), &error);
        if (own == 0 && !call->quiet)
            console_say("%s: ok", name);
        status = MAX(status, own);
    }
    return status;
}

const command command_check = {
    "check",
    "PRESET...",
    1,
    G_MAXUINT,
    SCENE_FLAGS " " SIZE_FLAGS,
    "Reports all the mistakes in presets, without rendering.",
    run,
};
