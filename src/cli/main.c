#include <stdio.h>
#include <string.h>

#include "cli.h"

#define COMMANDS(COMMAND) \
    COMMAND(render)       \
    COMMAND(compare)      \
    COMMAND(batch)        \
    COMMAND(trace)        \
    COMMAND(preview)      \
    COMMAND(record)       \
    COMMAND(pointer)      \
    COMMAND(new)          \
    COMMAND(schema)       \
    COMMAND(generate)     \
    COMMAND(check)        \
    COMMAND(list)

#define DECLARE(name) extern const command command_##name;
#define LIST(name) &command_##name,

COMMANDS(DECLARE)

const command *const all_commands[] = {COMMANDS(LIST) NULL};

static const command *find_command(const char *name)
{
    for (const command *const *c = all_commands; *c; c++) {
        if (strcmp((*c)->name, name) == 0)
            return *c;
    }
    return NULL;
}

static int run_command(const command *c, char **arguments)
{
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    g_autoptr(GPtrArray) outputs = g_ptr_array_new();
    g_autoptr(GPtrArray) assignments = g_ptr_array_new();
    invocation call = {operands, outputs, assignments};
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    call.labels = labels;
    if (!read_arguments(c, arguments, &call))
        return EXIT_BAD_USAGE;
    if (call.help) {
        print_command_help(c);
        return console_finish(true, NULL);
    }
    console_attach(&call);
    return c->run(&call);
}

int main(int argc, char **argv)
{
    const char *first = argc > 1 ? argv[1] : "--help";
    const command *c = find_command(first);
    if (c)
        return run_command(c, argv + 2);
    if (strcmp(first, "--version") == 0) {
        printf("springreel %s\n", reel_version());
    } else if (g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, first)) {
        c = argc > 2 ? find_command(argv[2]) : NULL;
        if (c)
            print_command_help(c);
        else
            print_overview();
    } else {
        console_say("there is no command '%s'; 'springreel --help' lists them", first);
        return EXIT_BAD_USAGE;
    }
    return argc > 1 ? console_finish(true, NULL) : EXIT_BAD_USAGE;
}
