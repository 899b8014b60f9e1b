#include "cli.h"

static int run(invocation *call G_GNUC_UNUSED)
{
    reel_error error;
    return console_finish(reel_list_presets(console_write, NULL, &error), &error);
}

const command command_list = {"list", "", 0, 0, "", "Lists the shipped presets, with their variables.", run};
