// `--help`.
#include <stdio.h>

#include "cli.h"

void print_overview(void)
{
    puts("springreel renders exact animation clips from short presets.\n\nUsage: springreel COMMAND "
         "[ARGUMENTS]\n");
    for (const command *const *c = all_commands; *c; c++) {
        g_autofree char *usage = g_strconcat((*c)->name, " ", (*c)->operands, NULL);
        printf("  %-28s %s\n", usage, (*c)->doc);
    }
    puts(
        "\nPRESET is a file or a shipped name. To start: springreel render throw\n"
        "'springreel COMMAND --help' lists a command's flags, and 'springreel --version' gives the version.");
}

void print_command_help(const command *c)
{
    printf("Usage: springreel %s %s\n\n%s\n\n", c->name, c->operands, c->doc);
    for (const flag *f = all_flags; f->name; f++) {
        const char letter[] = {'-', f->letter, ',', '\0'};
        g_autofree char *usage =
            g_strdup_printf("%3s --%s %s", f->letter ? letter : "", f->name, f->value ? f->value : "");
        if (command_takes(c, f))
            printf("  %-33s %s\n", usage, f->doc);
    }
}
