// The shipped presets, for people.
#include "pipeline/api.h"
#include "preset/shipped.h"

enum { NAME_COLUMNS = 20, LONGEST_SHOWN_VALUE = 40 };

static void describe(const char *name, const reel_node *document, GString *text)
{
    const reel_node *title = reel_node_get(document, "title"), *vars = reel_node_get(document, "vars");
    g_string_append_printf(text, "%-*s %s\n", NAME_COLUMNS, name, title ? title->text : "");
    if (!vars)
        return;
    g_string_append_printf(text, "%*s", NAME_COLUMNS + 1, "");
    for (const reel_entry *var = vars->entries; var < vars->entries + vars->count; var++) {
        g_autoptr(GString) value = g_string_new(NULL);
        reel_node_print(var->value, value);
        g_string_append_printf(text, "  %s=%s", var->key->text,
                               value->len > LONGEST_SHOWN_VALUE ? "..." : value->str);
    }
    g_string_append_c(text, '\n');
}

bool reel_list_presets(reel_writer *write, void *user, reel_error *error)
{
    g_autoptr(reel_arena) arena = reel_arena_new();
    g_autoptr(GString) text = g_string_new(NULL);
    GError *failure = NULL;
    for (const reel_shipped *preset = reel_shipped_presets; preset->name; preset++) {
        const reel_node *document =
            reel_document_shipped(&(reel_loader){arena, .error = &failure}, preset->name);
        if (!document)
            return reel_conclude(false, &failure, error);
        describe(preset->name, document, text);
    }
    return reel_conclude(reel_flush(text, write, user, &failure), &failure, error);
}
