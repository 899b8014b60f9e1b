// Laying one document over another.
#include "preset/preset.h"

#include <string.h>

typedef struct level {
    const reel_field *fields;
    bool named;    ///< The keys here are users' names, and `fields` describes what is under each.
    bool replaces; ///< The values here replace each other whole.
} level;

static level level_under(level outer, const char *key)
{
    if (outer.named)
        return (level){.fields = outer.fields};
    const reel_field *field = reel_field_named(outer.fields, key);
    if (!field)
        return (level){0};
    return (level){field->fields, field->type->nesting == REEL_NAMED_RECORDS, strcmp(key, "sweep") == 0};
}

static bool is_displaced(level at, const char *key, const reel_node *over)
{
    const reel_field *field = at.named || !at.fields ? NULL : reel_field_named(at.fields, key);
    for (const reel_field *rival = at.fields; field && field->alternative && rival->name; rival++) {
        if (rival != field && rival->alternative == field->alternative && reel_node_get(over, rival->name))
            return true;
    }
    return false;
}

static const reel_node *merge(reel_arena *arena, level at, const reel_node *base, const reel_node *over)
{
    if (!base || !over || base->kind != REEL_MAP || over->kind != REEL_MAP)
        return over ? over : base;
    g_autofree reel_entry *entries = g_new(reel_entry, base->count + over->count + 1);
    size_t count = 0;
    for (const reel_entry *old = base->entries; old < base->entries + base->count; old++) {
        const char *key = old->key->text;
        const reel_entry *own = reel_node_entry(over, key);
        if (!own && !is_displaced(at, key, over))
            entries[count++] = *old;
        else if (own && at.replaces)
            entries[count++] = *own;
        else if (own && own->value->kind != REEL_NULL)
            entries[count++] =
                (reel_entry){own->key, merge(arena, level_under(at, key), old->value, own->value)};
    }
    for (const reel_entry *own = over->entries; own < over->entries + over->count; own++) {
        if (!reel_node_entry(base, own->key->text))
            entries[count++] = *own;
    }
    return reel_node_collection(arena, REEL_MAP, over->pos, entries, count);
}

const reel_node *reel_merge(reel_arena *arena, const reel_field *fields, const reel_node *base,
                            const reel_node *over)
{
    return merge(arena, (level){.fields = fields}, base, over);
}

const reel_node *reel_vars_over(reel_arena *arena, const reel_node *base, const reel_node *over)
{
    return merge(arena, (level){.replaces = true}, base, over);
}
