#include "core/node.h"

#include <string.h>

#include "core/limits.h"
#include "core/suggest.h"

enum { INDEXED_FROM = 16 };

reel_node *reel_node_null(reel_arena *arena, reel_pos pos)
{
    const reel_node node = {.kind = REEL_NULL, .pos = pos, .text = "", .weight = 1};
    return reel_arena_copy(arena, &node, sizeof node);
}

reel_node *reel_node_scalar(reel_arena *arena, reel_pos pos, const char *text)
{
    reel_node *node = reel_node_null(arena, pos);
    node->kind = REEL_SCALAR;
    node->bytes = strlen(text);
    node->text = reel_arena_text(arena, text, node->bytes);
    node->has_vars = text[0] == '$' && text[1] && !text[1 + reel_identifier_length(text + 1)];
    return node;
}

reel_node *reel_node_mistaken(reel_arena *arena, reel_pos pos)
{
    reel_node *node = reel_node_scalar(arena, pos, "");
    node->mistaken = true;
    return node;
}

reel_node *reel_node_collection(reel_arena *arena, reel_node_kind kind, reel_pos pos,
                                const reel_entry *entries, size_t count)
{
    reel_node *node = reel_node_null(arena, pos);
    reel_entry *copy = reel_arena_copy(arena, entries, count * sizeof *entries);
    node->kind = kind;
    node->count = count;
    node->entries = copy;
    node->depth = 1;
    if (kind == REEL_MAP && count >= INDEXED_FROM)
        node->index = reel_arena_adopt(arena, g_hash_table_new(g_str_hash, g_str_equal),
                                       (GDestroyNotify)g_hash_table_unref);
    for (size_t i = 0; i < count; i++) {
        const reel_node *value = entries[i].value;
        node->has_vars |= value->has_vars;
        node->depth = MAX(node->depth, value->depth + 1);
        node->weight = MIN(node->weight + value->weight, (size_t)REEL_MAX_NODES + 1);
        node->bytes = MIN(node->bytes + value->bytes + (entries[i].key ? entries[i].key->bytes : 0),
                          (size_t)REEL_MAX_PRESET_BYTES + 1);
        if (node->index)
            g_hash_table_insert(node->index, (char *)entries[i].key->text, &copy[i]);
    }
    return node;
}

const reel_entry *reel_node_entry(const reel_node *map, const char *key)
{
    if (!map || map->kind != REEL_MAP)
        return NULL;
    if (map->index)
        return g_hash_table_lookup(map->index, key);
    for (size_t i = map->count; i-- > 0;) {
        if (strcmp(map->entries[i].key->text, key) == 0)
            return &map->entries[i];
    }
    return NULL;
}

const reel_node *reel_node_get(const reel_node *map, const char *key)
{
    const reel_entry *entry = reel_node_entry(map, key);
    return entry && entry->value->kind != REEL_NULL ? entry->value : NULL;
}

const reel_node *reel_node_with(reel_arena *arena, const reel_node *map, const char *key,
                                const reel_node *value)
{
    const reel_entry *existing = reel_node_entry(map, key);
    if (!existing && !value)
        return map;
    const reel_pos pos = map ? map->pos : value->pos;
    const size_t count = map && map->kind == REEL_MAP ? map->count : 0;
    g_autofree reel_entry *entries = g_new(reel_entry, count + 1);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (&map->entries[i] != existing)
            entries[kept++] = map->entries[i];
        else if (value)
            entries[kept++] = (reel_entry){map->entries[i].key, value};
    }
    if (!existing)
        entries[kept++] = (reel_entry){reel_node_scalar(arena, value->pos, key), value};
    return reel_node_collection(arena, REEL_MAP, pos, entries, kept);
}

bool reel_node_check_size(const reel_node *node, GError **error)
{
    if (node->depth > REEL_MAX_DEPTH)
        return reel_refuse_at(error, node->pos, "this nests deeper than the limit of %d; flatten it",
                              REEL_MAX_DEPTH);
    if (node->weight > REEL_MAX_NODES)
        return reel_refuse_at(error, node->pos,
                              "this expands past the limit of 1,000,000 nodes; make it smaller");
    return node->bytes <= REEL_MAX_PRESET_BYTES ||
           reel_refuse_at(error, node->pos, "this expands past the limit of 8 MB; make it smaller");
}

bool reel_node_tally(reel_node *total, const reel_node *part, GError **error)
{
    total->weight += part->weight;
    total->bytes += part->bytes;
    return reel_node_check_size(total, error);
}

reel_pos reel_node_text_pos(const reel_node *node)
{
    reel_pos pos = node->pos;
    pos.column += node->quoted && pos.column;
    return pos;
}

static void print_scalar(const char *scalar, GString *text)
{
    if (*scalar && !strpbrk(scalar, ",:#[]{}\"'\\\n!&*|>%@`")) {
        g_string_append(text, scalar);
        return;
    }
    g_string_append_c(text, '"');
    for (; *scalar; scalar++) {
        if (strchr("\"\\\n", *scalar))
            g_string_append_c(text, '\\');
        g_string_append_c(text, *scalar == '\n' ? 'n' : *scalar);
    }
    g_string_append_c(text, '"');
}

void reel_node_print(const reel_node *node, GString *text)
{
    if (node->kind == REEL_NULL) {
        g_string_append(text, "null");
        return;
    }
    if (node->kind == REEL_SCALAR) {
        print_scalar(node->text, text);
        return;
    }
    g_string_append_c(text, node->kind == REEL_MAP ? '{' : '[');
    for (size_t i = 0; i < node->count; i++) {
        g_string_append(text, i ? ", " : "");
        if (node->kind == REEL_MAP) {
            print_scalar(node->entries[i].key->text, text);
            g_string_append(text, ": ");
        }
        reel_node_print(node->entries[i].value, text);
    }
    g_string_append_c(text, node->kind == REEL_MAP ? '}' : ']');
}

size_t reel_identifier_length(const char *text)
{
    if (g_ascii_isdigit(*text))
        return 0;
    const char *end = text;
    while (*end == '_' || g_unichar_isalnum(g_utf8_get_char_validated(end, -1)))
        end = g_utf8_next_char(end);
    return (size_t)(end - text);
}

const reel_node *reel_variable(const reel_node *vars, const char *name, reel_pos pos, GError **error)
{
    const reel_entry *entry = reel_node_entry(vars, name);
    if (entry || reel_error_is_full(*error))
        return entry && !entry->value->mistaken ? entry->value : NULL;
    reel_suggestion hint = {.typed = name};
    for (size_t i = 0; vars && vars->kind == REEL_MAP && i < MIN(vars->count, REEL_MOST_SUGGESTED); i++)
        reel_suggest(&hint, vars->entries[i].key->text);
    reel_report_at(error, pos, "there is no variable '%.60s' under 'vars'; %s", name,
                   hint.offered ? reel_suggestion_text(&hint) : "declare it there");
    return NULL;
}

char *reel_node_path(reel_arena *arena, const reel_node *node)
{
    const char *folder = node->pos.source ? node->pos.source->folder : NULL;
    if (!folder || g_path_is_absolute(node->text) || strcmp(folder, ".") == 0)
        return reel_arena_text(arena, node->text, strlen(node->text));
    return reel_arena_adopt(arena, g_build_filename(folder, node->text, NULL), g_free);
}
