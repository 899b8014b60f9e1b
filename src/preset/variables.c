// Replacing whole values that are `$name`. Formulas and text look their own variables up when they compile.
#include <string.h>

#include "core/limits.h"
#include "preset/preset.h"

typedef struct expansion {
    reel_arena *arena;
    const reel_node *vars;
    GHashTable *expanded; ///< Node -> its expansion, so that shared nodes are walked once.
    GError **error;
    int depth;
} expansion;

static const reel_node *expand(expansion *e, const reel_node *node, bool splices);

static const reel_node *expand_variable(expansion *e, const reel_node *node, bool splices)
{
    const reel_node *value = reel_variable(e->vars, node->text + 1, node->pos, e->error);
    if (value && e->depth > 2 * REEL_MAX_DEPTH) {
        reel_report_at(e->error, node->pos,
                       "%.60s refers to itself, or nests past the limit of %d; break the cycle", node->text,
                       REEL_MAX_DEPTH);
        return NULL;
    }
    return value ? expand(e, value, splices) : NULL;
}

static bool is_one_of(const reel_entry *entry, const char *const *keys)
{
    return entry->key && g_strv_contains(keys, entry->key->text);
}

static const reel_node *expand_collection(expansion *e, const reel_node *node, bool splices)
{
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(reel_entry));
    bool sound = true;
    for (size_t i = 0; i < node->count && entries->len <= REEL_MAX_NODES; i++) {
        reel_entry entry = node->entries[i];
        const bool is_spliced = splices && node->kind == REEL_LIST && entry.value->kind == REEL_SCALAR;
        if (e->depth > 1 || !is_one_of(&entry, REEL_CHOICES("vars", "sweep", "sequence")))
            entry.value = expand(e, entry.value,
                                 is_spliced || is_one_of(&entry, REEL_CHOICES("motion", "script", "show")));
        sound &= entry.value != NULL;
        // Only the document's own keys go on after a mistake: inside a variable it may be a cycle.
        if (!entry.value && e->depth > 1)
            return NULL;
        if (entry.value && is_spliced && entry.value->kind != REEL_SCALAR && entry.value->kind != REEL_MAP)
            g_array_append_vals(entries, entry.value->entries, (guint)entry.value->count);
        else if (entry.value)
            g_array_append_val(entries, entry);
    }
    node = reel_node_collection(e->arena, node->kind, node->pos, (reel_entry *)entries->data, entries->len);
    return sound && reel_node_check_size(node, e->error) ? node : NULL;
}

static const reel_node *expand(expansion *e, const reel_node *node, bool splices)
{
    if (!node->has_vars)
        return node;
    void *key = (char *)node + splices;
    const reel_node *result = g_hash_table_lookup(e->expanded, key);
    if (result)
        return result;
    e->depth++;
    result = (node->kind == REEL_SCALAR ? expand_variable : expand_collection)(e, node, splices);
    e->depth--;
    g_hash_table_insert(e->expanded, key, (reel_node *)result);
    return result;
}

const reel_node *reel_expand(reel_arena *arena, const reel_node *document, const reel_node *vars,
                             GError **error)
{
    g_autoptr(GHashTable) expanded = g_hash_table_new(NULL, NULL);
    return expand(&(expansion){arena, vars, expanded, error}, document, false);
}
