// A sweep or a panel may set any variable, so a misspelt one would otherwise leave its clips silently alike.
#include "core/suggest.h"
#include "preset/preset.h"

typedef struct speller {
    const reel_node *root;
    GPtrArray *used;     ///< The names that follow a `$` anywhere, in the order of the file;
    GHashTable *is_used; ///< both are made when first needed.
    size_t unused;
    GError **error;
} speller;

static void note_uses(speller *s, const reel_node *node)
{
    const char *rest = node->text;
    for (char *found; (found = reel_next_mention(&rest));) {
        g_autofree char *name = found;
        if (!g_hash_table_contains(s->is_used, name)) {
            g_hash_table_add(s->is_used, name);
            g_ptr_array_add(s->used, g_steal_pointer(&name));
        }
    }
    for (size_t i = 0; i < node->count; i++)
        note_uses(s, node->entries[i].value);
}

static void check_name(speller *s, const reel_node *document, const reel_node *set, const reel_node *name)
{
    if (s->unused > REEL_MOST_SUGGESTED || reel_node_entry(reel_node_get(document, "vars"), name->text))
        return;
    if (!s->used) {
        s->used = g_ptr_array_new_with_free_func(g_free);
        s->is_used = g_hash_table_new(g_str_hash, g_str_equal);
        note_uses(s, s->root);
    }
    if (g_hash_table_contains(s->is_used, name->text))
        return;
    s->unused++;
    reel_suggestion hint = {.typed = name->text};
    for (guint i = 0; i < MIN(s->used->len, REEL_MOST_SUGGESTED); i++) {
        if (!reel_node_entry(set, s->used->pdata[i]))
            reel_suggest(&hint, s->used->pdata[i]);
    }
    if (hint.closeness)
        reel_report_at(s->error, name->pos, "nothing uses the variable '%.60s'; %s", name->text,
                       reel_suggestion_text(&hint));
}

static void check_set(speller *s, const reel_node *document, const reel_node *set)
{
    for (size_t i = 0; set && set->kind == REEL_MAP && i < set->count; i++)
        check_name(s, document, set, set->entries[i].key);
}

static void check_document(speller *s, const reel_node *document)
{
    const reel_node *sweep = reel_node_get(document, "sweep"), *panels = reel_node_get(document, "panels"),
                    *sequence = reel_sequence_of(document);
    for (size_t i = 0; sweep && sweep->kind == REEL_MAP && i < sweep->count; i++) {
        const reel_node *values = sweep->entries[i].value;
        if (!reel_sweep_is_labelled(values) && values->kind != REEL_NULL)
            check_name(s, document, sweep, sweep->entries[i].key);
        for (size_t j = 0; reel_sweep_is_labelled(values) && j < values->count; j++)
            check_set(s, document, values->entries[j].value);
    }
    for (size_t i = 0; panels && i < panels->count; i++)
        check_set(s, document, reel_node_get(panels->entries[i].value, "vars"));
    for (size_t i = 0; sequence && i < sequence->count; i++)
        check_document(s, sequence->entries[i].value);
}

void reel_check_spelling(const reel_node *document, GError **error)
{
    speller s = {document, .error = error};
    check_document(&s, document);
    g_clear_pointer(&s.is_used, g_hash_table_unref);
    g_clear_pointer(&s.used, g_ptr_array_unref);
}
