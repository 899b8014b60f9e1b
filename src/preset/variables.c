// Replacing whole values that are `$name`. Formulas and text look their own variables up when they compile.
#include <string.h>

#include "core/limits.h"
#include "preset/preset.h"

typedef struct expansion {
    reel_arena *arena;
    const reel_node *vars;
    GHashTable
        *expanded; ///< Node -> its expansion, so that shared nodes are walked once; NULL while under way.
    GError **error;
    int depth;
} expansion;

static const reel_node *expand(expansion *e, const reel_node *node, bool splices);

// One node may be reached both where lists are spliced and where they are not.
static void *key_of(const reel_node *node, bool splices)
{
    return (char *)node + splices;
}

static const reel_node *expand_variable(expansion *e, const reel_node *node, bool splices)
{
    const reel_node *value = reel_variable(e->vars, node->text + 1, node->pos, e->error);
    gpointer known = NULL;
    if (value && g_hash_table_lookup_extended(e->expanded, key_of(value, splices), NULL, &known) && !known)
        reel_report_at(e->error, node->pos, "%.60s refers to itself; break the cycle", node->text);
    else if (value && e->depth > 2 * REEL_MAX_DEPTH)
        reel_report_at(e->error, node->pos, "%.60s nests past the limit of %d; flatten it", node->text,
                       REEL_MAX_DEPTH);
    else if (value)
        return expand(e, value, splices);
    return reel_node_mistaken(e->arena, node->pos);
}

static bool is_one_of(const reel_entry *entry, const char *const *keys)
{
    return entry->key && g_strv_contains(keys, entry->key->text);
}

static const reel_node *expand_collection(expansion *e, const reel_node *node, bool splices)
{
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(reel_entry));
    reel_node total = {.pos = node->pos};
    for (size_t i = 0; i < node->count; i++) {
        reel_entry entry = node->entries[i];
        const bool is_spliced = splices && node->kind == REEL_LIST && entry.value->kind == REEL_SCALAR;
        if (e->depth > 1 || !is_one_of(&entry, REEL_CHOICES("vars", "sweep", "sequence")))
            entry.value = expand(e, entry.value,
                                 is_spliced || is_one_of(&entry, REEL_CHOICES("motion", "script", "show")));
        if (!entry.value || reel_error_is_full(*e->error) || !reel_node_tally(&total, entry.value, e->error))
            return NULL;
        if (is_spliced && entry.value->kind != REEL_SCALAR && entry.value->kind != REEL_MAP)
            g_array_append_vals(entries, entry.value->entries, (guint)entry.value->count);
        else
            g_array_append_val(entries, entry);
    }
    node = reel_node_collection(e->arena, node->kind, node->pos, (reel_entry *)entries->data, entries->len);
    return reel_node_check_size(node, e->error) ? node : NULL;
}

static const reel_node *expand(expansion *e, const reel_node *node, bool splices)
{
    if (!node->has_vars)
        return node;
    const reel_node *result = g_hash_table_lookup(e->expanded, key_of(node, splices));
    if (result)
        return result;
    g_hash_table_insert(e->expanded, key_of(node, splices), NULL);
    e->depth++;
    result = (node->kind == REEL_SCALAR ? expand_variable : expand_collection)(e, node, splices);
    e->depth--;
    g_hash_table_insert(e->expanded, key_of(node, splices), (reel_node *)result);
    return result;
}

const reel_node *reel_expand(reel_arena *arena, const reel_node *document, const reel_node *vars,
                             GError **error)
{
    g_autoptr(GHashTable) expanded = g_hash_table_new(NULL, NULL);
    return expand(&(expansion){arena, vars, expanded, error}, document, false);
}

char *reel_next_mention(const char **rest)
{
    const char *dollar = strchr(*rest, '$');
    if (!dollar)
        return NULL;
    *rest = dollar + 1;
    return g_strndup(*rest, reel_identifier_length(*rest));
}
