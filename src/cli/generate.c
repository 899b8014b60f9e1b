#include <string.h>

#include "manual.h"

static bool append_piece(void *text, const char *piece, size_t length)
{
    g_string_append_len(text, piece, (gssize)length);
    return true;
}

static void append_reference(GString *page)
{
    reel_write_reference(append_piece, page, NULL);
}

static const struct product {
    const char *name;
    void (*append)(GString *text);
    int man_section;
    const char *summary;
} products[] = {
    {"reference", append_reference},
    {"commands", append_commands_page},
    {"man1", append_commands_page, 1, "render exact animation clips from short presets"},
    {"man5", append_reference, 5, "the preset format"},
    {"bash", append_bash_completions},
    {"zsh", append_zsh_completions},
    {"fish", append_fish_completions},
};

static int print(const struct product *product)
{
    g_autoptr(GString) text = g_string_new(NULL);
    product->append(text);
    if (product->man_section) {
        g_autofree char *markdown = g_strdup(text->str);
        append_man_page(g_string_truncate(text, 0), "springreel", product->man_section, product->summary,
                        markdown);
    }
    return console_finish(console_write(NULL, text->str, text->len), NULL);
}

static int run(invocation *call)
{
    const char *name = call->operands->pdata[0];
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(products); i++) {
        if (strcmp(products[i].name, name) == 0)
            return print(&products[i]);
        g_string_append_printf(names, "%s%s", i ? ", " : "", products[i].name);
    }
    console_say("cannot generate '%s'; give one of %s", name, names->str);
    return EXIT_BAD_USAGE;
}

const command command_generate = {
    "generate", "WHAT", 1,
    1,          "",     "Prints completions or a page: bash, zsh, fish, man1, man5, commands, reference.",
    run};
