#include "cli.h"

static int run(invocation *call)
{
    reel_error error;
    return console_finish(
        reel_convert_pointer(call->operands->pdata[0], &call->options, console_write, NULL, &error), &error);
}

const command command_pointer = {
    "pointer", "FILE", 1, 1, "columns time-unit", "Prints any recording as native CSV.", run};
