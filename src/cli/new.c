#include <string.h>

#include "cli.h"

static int run(invocation *call)
{
    const char *name = call->operands->pdata[0];
    g_autofree char *lower = g_ascii_strdown(name, -1);
    if (!*name || g_str_has_suffix(name, "/") || g_str_has_suffix(lower, ".json")) {
        console_say("new writes a YAML file, which '%s' cannot name; give a name such as bounce", name);
        return EXIT_BAD_USAGE;
    }
    const bool has_extension = g_str_has_suffix(lower, ".yaml") || g_str_has_suffix(lower, ".yml");
    g_autofree char *path = g_strconcat(name, has_extension ? "" : ".yaml", NULL);

    reel_error error;
    g_autoptr(reel_preset) model = call->model ? reel_preset_load(call->model, &error) : NULL;
    const bool written = (model || !call->model) && reel_write_starter(path, model, call->force, &error);
    if (written && !call->quiet)
        console_say("%s: written; 'springreel render' makes a clip of it", path);
    return console_finish(written, &error);
}

const command command_new = {
    "new", "NAME [--from PRESET]", 1,
    1,     "from-preset force",    "Writes NAME.yaml: a starter, or a copy of a preset.",
    run};
