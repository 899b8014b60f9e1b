#include "cli.h"

static int run(invocation *call G_GNUC_UNUSED)
{
    reel_error error;
    return console_finish(reel_write_schema(console_write, NULL, &error), &error);
}

const command command_schema = {"schema", "", 0, 0, "", "Prints the JSON Schema of presets, for editors.",
                                run};
