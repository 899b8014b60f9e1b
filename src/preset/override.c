// `--set NAME=VALUE`.
#include <string.h>

#include "core/limits.h"
#include "core/suggest.h"
#include "preset/preset.h"
#include "preset/syntax.h"

// Only brackets and quotes make a value YAML, so that `#ff6699` and `Take #2` need no second set of quotes.
static const reel_node *parse_value(const reel_loader *loader, const char *name, const char *text)
{
    reel_source *source = reel_arena_array(loader->arena, reel_source, 1);
    source->name = reel_arena_printf(loader->arena, "--set %.60s", name);
    source->text = reel_arena_text(loader->arena, text, strlen(text));
    const reel_pos pos = {source, 1, 1};
    if (*text && strchr("[{\"'", *text))
        return reel_yaml_parse(loader->arena, source, loader->error);
    return strcmp(text, "null") == 0 ? reel_node_null(loader->arena, pos)
                                     : reel_node_scalar(loader->arena, pos, text);
}

static bool names_key(const reel_node *map, reel_suggestion *hint)
{
    for (size_t i = 0; map && map->kind == REEL_MAP && i < MIN(map->count, REEL_MOST_SUGGESTED); i++)
        reel_suggest(hint, map->entries[i].key->text);
    return reel_node_entry(map, hint->typed) != NULL;
}

static bool declares(const reel_node *document, reel_suggestion *hint)
{
    const reel_node *sweep = reel_node_get(document, "sweep");
    bool found = names_key(reel_node_get(document, "vars"), hint) || names_key(sweep, hint);
    for (size_t i = 0; !found && sweep && i < sweep->count; i++) {
        const reel_node *sets = sweep->entries[i].value;
        found = sets->kind == REEL_MAP && sets->count && names_key(sets->entries[0].value, hint);
    }
    const reel_node *sequence = reel_sequence_of(document);
    for (size_t i = 0; !found && sequence && i < sequence->count; i++)
        found = declares(sequence->entries[i].value, hint);
    return found;
}

// The value to lay over `node` so that `path` leads to `value`. Lists replace, so one on the way is copied.
static const reel_node *patch(const reel_loader *loader, const reel_node *node, char *const *path,
                              const reel_node *value)
{
    if (!*path)
        return value;
    if (!node || node->kind != REEL_LIST) {
        const reel_node *inner = patch(loader, reel_node_get(node, *path), path + 1, value);
        const reel_entry entry = {reel_node_scalar(loader->arena, value->pos, *path), inner};
        return inner ? reel_node_collection(loader->arena, REEL_MAP, node ? node->pos : value->pos, &entry, 1)
                     : NULL;
    }
    guint64 index = 0;
    if (!node->count || !g_ascii_string_to_unsigned(*path, 10, 0, node->count - 1, &index, NULL)) {
        reel_report_at(loader->error, (reel_pos){value->pos.source},
                       "'%.60s' is not in this list of %zu; count its entries from 0", *path, node->count);
        return NULL;
    }
    const reel_node *inner = patch(loader, node->entries[index].value, path + 1, value);
    if (!inner)
        return NULL;
    g_autofree reel_entry *entries = g_memdup2(node->entries, node->count * sizeof *entries);
    entries[index].value = path[1] ? reel_merge(loader->arena, NULL, entries[index].value, inner) : inner;
    return reel_node_collection(loader->arena, REEL_LIST, node->pos, entries, node->count);
}

// A slip in `bodies.ball.circle=5` would otherwise make a new body, and leave the ball as it was.
static bool check_name_exists(const reel_loader *loader, const reel_node *document, char *const *path,
                              const reel_node *value)
{
    const reel_field *field = reel_field_named(loader->fields, path[0]);
    if (!field || field->type->nesting != REEL_NAMED_RECORDS || !path[1] || !path[2])
        return true;
    reel_suggestion hint = {.typed = path[1]};
    return names_key(reel_node_get(document, path[0]), &hint) ||
           reel_fail_at(loader->error, (reel_pos){value->pos.source}, "there is no '%.60s' under '%s'; %s",
                        path[1], path[0],
                        hint.closeness ? reel_suggestion_text(&hint)
                                       : "to add one, set it whole, as a mapping");
}

bool reel_override(const reel_loader *loader, const char *assignment, const reel_node **document,
                   const reel_node **variables)
{
    const char *equals = strchr(assignment, '=');
    if (!equals || equals == assignment || !g_utf8_validate(assignment, -1, NULL))
        return reel_fail(loader->error, REEL_BAD_USAGE, "--set %s: write NAME=VALUE, in UTF-8", assignment);
    g_autofree char *name = g_strstrip(g_strndup(assignment, (size_t)(equals - assignment)));
    const reel_node *value = parse_value(loader, name, equals + 1);
    if (!value || *loader->error)
        return false;

    const bool is_qualified = g_str_has_prefix(name, "vars.") && !strchr(name + 5, '.');
    reel_suggestion hint = {.typed = is_qualified ? name + 5 : name};
    if (declares(*document, &hint)) {
        *variables = reel_node_with(loader->arena, *variables, hint.typed, value);
        return true;
    }
    if (is_qualified || (!strchr(name, '.') && !reel_field_named(loader->fields, name)))
        return reel_fail_at(loader->error, (reel_pos){value->pos.source},
                            "the preset declares no variable '%.60s'; %s", hint.typed,
                            hint.offered ? reel_suggestion_text(&hint)
                                         : "add it under 'vars', or give a path such as canvas.size");
    if (strcmp(name, "extends") == 0)
        return reel_fail_at(loader->error, (reel_pos){value->pos.source},
                            "'extends' cannot be set; edit the preset");
    g_auto(GStrv) path = g_strsplit(name, ".", REEL_MAX_DEPTH);
    const reel_node *over =
        check_name_exists(loader, *document, path, value) ? patch(loader, *document, path, value) : NULL;
    if (over)
        *document = reel_merge(loader->arena, loader->fields, *document, over);
    return over && reel_node_check_size(*document, loader->error);
}
