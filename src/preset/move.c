// A preset's text for another folder: the same comments and layout, with its relative paths rewritten.
#include <stdlib.h>
#include <string.h>

#include "preset/preset.h"
#include "preset/syntax.h"

typedef struct moving {
    reel_arena *arena;
    GError **error;
    const reel_source *source;
    char *way_back;        ///< From the new folder to the old one; "" if they are the same.
    GHashTable *path_keys; ///< The keys that name files, and the variables that stand as their values.
    GString *text;
    const char *copied; ///< How far into the source `text` has got.
    const char *line;   ///< The start of the source's line `line_number`.
    int line_number;
} moving;

static GStrv real_parts(const char *folder)
{
    char *real = realpath(folder, NULL);
    GStrv parts = g_strsplit(real ? real + 1 : "", "/", 0);
    free(real);
    return parts;
}

static char *way_between(const char *from, const char *to)
{
    g_auto(GStrv) start = real_parts(from);
    g_auto(GStrv) end = real_parts(to);
    size_t shared = 0;
    while (start[shared] && g_strcmp0(start[shared], end[shared]) == 0)
        shared++;
    GString *way = g_string_new(NULL);
    for (char **part = start + shared; *part; part++)
        g_string_append(way, "../");
    for (char **part = end + shared; *part; part++)
        g_string_append_printf(way, "%s/", *part);
    return g_string_free(way, false);
}

static void find_path_variables(GHashTable *path_keys, const reel_node *node)
{
    for (const reel_entry *entry = node->entries; node->has_vars && entry < node->entries + node->count;
         entry++) {
        if (entry->key && *entry->value->text == '$' && g_hash_table_contains(path_keys, entry->key->text))
            g_hash_table_add(path_keys, (char *)entry->value->text + 1);
        find_path_variables(path_keys, entry->value);
    }
}

// NULL if the scalar can stay as it is.
static const char *moved_path(const moving *m, const reel_node *node, const char *key)
{
    const bool names_preset = g_strv_contains(REEL_CHOICES("extends", "sequence"), key);
    if (m->source->shipped)
        return names_preset && g_str_has_suffix(node->text, ".yaml")
                   ? reel_arena_text(m->arena, node->text, strlen(node->text) - strlen(".yaml"))
                   : NULL;
    const bool is_pattern = !names_preset && strchr(node->text, '{') && strchr(node->text, '.');
    if (!*m->way_back || g_path_is_absolute(node->text) ||
        !(is_pattern || g_file_test(reel_node_path(m->arena, node), G_FILE_TEST_IS_REGULAR)))
        return NULL;
    g_autoptr(GString) way = g_string_new(m->way_back);
    if (!names_preset)
        g_string_replace(way, "{", "{{", 0);
    return reel_arena_printf(m->arena, "%s%s", way->str, node->text);
}

static bool rewrite(moving *m, const reel_node *node, const char *path)
{
    // An alias leads back to a scalar that has been passed.
    if (node->pos.line < m->line_number)
        return true;
    for (; m->line_number < node->pos.line && strchr(m->line, '\n'); m->line_number++)
        m->line = strchr(m->line, '\n') + 1;
    const char *start = m->line;
    for (int column = 1; column < node->pos.column && *start; column++)
        start = g_utf8_next_char(start);
    if (start < m->copied)
        return true;
    const char *found = g_strstr_len(start, (gssize)strcspn(start, "\n"), node->text);
    if (!found)
        return reel_fail_at(
            m->error, node->pos,
            "this path cannot be rewritten for another folder; write it on one line, with no escapes");
    g_string_append_len(m->text, m->copied, found - node->quoted - m->copied);
    reel_node_print(reel_node_scalar(m->arena, node->pos, path), m->text);
    m->copied = found + strlen(node->text) + node->quoted;
    return true;
}

static bool rewrite_under(moving *m, const char *key, const reel_node *node)
{
    const bool may_be_path = node->kind == REEL_SCALAR && g_hash_table_contains(m->path_keys, key);
    const char *path = may_be_path ? moved_path(m, node, key) : NULL;
    if (path)
        return rewrite(m, node, path);
    for (size_t i = 0; i < node->count; i++) {
        const reel_entry *entry = &node->entries[i];
        if (!rewrite_under(m, entry->key ? entry->key->text : key, entry->value))
            return false;
    }
    return true;
}

char *reel_document_moved(const reel_node *document, const char *folder, GError **error)
{
    const reel_source *source = document->pos.source;
    g_autoptr(reel_arena) arena = reel_arena_new();
    // The copy is a YAML file, even of JSON.
    const reel_node *written = reel_yaml_parse(arena, source, error);
    if (!written)
        return NULL;
    g_autoptr(GHashTable) path_keys = g_hash_table_new(g_str_hash, g_str_equal);
    const char *const *keys = REEL_CHOICES("extends", "sequence", "audio", "image", "file", "font");
    for (; *keys; keys++)
        g_hash_table_add(path_keys, (char *)*keys);
    find_path_variables(path_keys, document);

    g_autofree char *way_back = way_between(folder, source->folder);
    g_autoptr(GString) text = g_string_new(NULL);
    moving m = {arena, error, source, way_back, path_keys, text, source->text, source->text, 1};
    return rewrite_under(&m, "", written) ? g_strconcat(text->str, m.copied, NULL) : NULL;
}
