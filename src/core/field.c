// Walks a field table over a mapping.
#include "core/field.h"

#include <string.h>

#include "core/hash.h"
#include "core/suggest.h"

enum { MOST_FIELDS = 32 };

const reel_field *reel_field_named(const reel_field *fields, const char *name)
{
    for (const reel_field *field = fields; field && field->name; field++) {
        if (strcmp(field->name, name) == 0)
            return field;
    }
    return NULL;
}

void reel_report_unknown(GError **error, const reel_node *name, const char *what, reel_suggestion *hint)
{
    g_autofree char *line = reel_line_with(reel_node_text_pos(name), strlen(name->text), hint->nearest);
    const bool shows_line = hint->closeness && strcmp(line, hint->nearest) != 0;
    reel_report_at(error, name->pos, "unknown %s '%.60s'; %s%s%s", what, name->text,
                   reel_suggestion_text(hint), shows_line ? " Write: " : "", shows_line ? line : "");
}

static void offer_fields(const reel_field *fields, reel_suggestion *hint)
{
    for (const reel_field *known = fields; known->name; known++)
        reel_suggest(hint, known->name);
}

const reel_node *reel_field_value(const reel_field *fields, const reel_node *map, const char *key)
{
    const reel_node *value = reel_node_get(map, key);
    for (size_t i = 0; !value && fields && map && map->kind == REEL_MAP && i < MIN(map->count, MOST_FIELDS);
         i++) {
        const char *typed = map->entries[i].key->text;
        if (reel_field_named(fields, typed))
            continue;
        reel_suggestion hint = {.typed = typed};
        reel_suggest(&hint, key);
        if (hint.closeness)
            offer_fields(fields, &hint);
        if (strcmp(hint.nearest, key) == 0)
            value = reel_node_get(map, typed);
    }
    return value;
}

// The nodes are on the stack: a scene of many bodies reads a million defaults.
static bool read_initial(reel_compiler *compiler, const reel_field *field, void *value)
{
    const reel_node whole = {REEL_SCALAR, .text = field->initial};
    if (*whole.text != '[')
        return field->type->read(compiler, field, &whole, value);
    g_autofree char *inside = g_strndup(whole.text + 1, strlen(whole.text) - 2);
    g_auto(GStrv) halves = g_strsplit(inside, ", ", 2);
    const reel_entry pair[] = {{.value = &(reel_node){REEL_SCALAR, .text = halves[0]}},
                               {.value = &(reel_node){REEL_SCALAR, .text = halves[1]}}};
    return field->type->read(compiler, field,
                             &(reel_node){REEL_LIST, .text = "", .count = 2, .entries = pair}, value);
}

bool reel_read_under(reel_compiler *compiler, const char *key, const reel_field *field, const reel_node *node,
                     void *value)
{
    if (node->mistaken || reel_error_is_full(*compiler->error))
        return false;
    const uint64_t place = compiler->place;
    compiler->place = reel_hash_text(place, key);
    const bool read = field->type->read(compiler, field, node, value);
    compiler->place = place;
    return read;
}

static bool read_default(reel_compiler *compiler, const reel_field *field, void *value)
{
    if (field->initial)
        return read_initial(compiler, field, value);
    if (field->type->omit)
        field->type->omit(value);
    for (const reel_field *inner = field->fields; field->type == &reel_type_record && inner->name; inner++)
        read_default(compiler, inner, (char *)value + inner->offset);
    return true;
}

static bool read_value(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *record)
{
    void *value = (char *)record + field->offset;
    if (!node)
        return read_default(compiler, field, value);
    if (reel_read_under(compiler, field->name, field, node, value))
        return true;
    // With a sound value in place, the keys after this one can still be checked.
    if (field->type->nesting == REEL_FLAT || node->mistaken)
        read_default(compiler, field, value);
    return false;
}

bool reel_read_field(reel_compiler *compiler, const reel_field *field, const reel_node *map, void *record)
{
    return read_value(compiler, field, reel_node_get(map, field->name), record);
}

static bool check_key(const reel_field *fields, const reel_node *map, const reel_entry *entry, GError **error)
{
    const reel_node *key = entry->key;
    const reel_field *field = reel_field_named(fields, key->text);
    if (!field && strcmp(key->text, "when") == 0)
        return reel_fail_at(error, key->pos,
                            "'when' is not known here; put it on a line of its own, level with "
                            "the name of the step or overlay");
    if (!field) {
        reel_suggestion hint = {.typed = key->text};
        offer_fields(fields, &hint);
        reel_report_unknown(error, key, "key", &hint);
        return false;
    }
    for (const reel_field *rival = fields; field->alternative && rival < field; rival++) {
        if (rival->alternative == field->alternative && entry->value->kind != REEL_NULL &&
            reel_node_get(map, rival->name))
            return reel_fail_at(error, key->pos, "'%s' and '%s' exclude each other; keep one", rival->name,
                                field->name);
    }
    return true;
}

bool reel_read_record(reel_compiler *compiler, const reel_field *fields, const reel_node *node, reel_pos pos,
                      void *record)
{
    bool sound = true;
    const reel_node *short_value = NULL;
    if (node && (node->kind == REEL_SCALAR || node->kind == REEL_LIST)) {
        if (node->mistaken)
            sound = false;
        else if (fields->shorthand)
            short_value = node;
        else if (fields->name)
            sound = reel_fail_at(compiler->error, node->pos,
                                 "this should be a mapping; write keys such as '%s:'", fields->name);
        else
            sound = reel_fail_at(compiler->error, node->pos, "this takes no value; remove it");
    }
    for (size_t i = 0; node && node->kind == REEL_MAP && i < node->count; i++)
        sound = !reel_error_is_full(*compiler->error) &&
                check_key(fields, node, &node->entries[i], compiler->error) && sound;

    // A missing key is usually the misspelt one that was just reported.
    const bool keys_are_sound = sound;
    for (const reel_field *field = fields; field->name; field++) {
        const reel_node *value = field == fields && short_value ? short_value
                                 : keys_are_sound               ? reel_node_get(node, field->name)
                                                                : reel_field_value(fields, node, field->name);
        if (!value && field->required && keys_are_sound)
            sound =
                reel_fail_at(compiler->error, pos, "'%s' is missing; add it. %s", field->name, field->doc);
        sound = read_value(compiler, field, value, record) && sound;
    }
    return sound;
}

static bool read_record(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    return reel_read_record(compiler, field->fields, node, node->pos, value);
}

const reel_type reel_type_record = {.name = "mapping", .read = read_record, .nesting = REEL_RECORD};

static bool read_records(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    const size_t count = node->kind == REEL_LIST ? node->count : 1;
    if (field->min < field->max && ((double)count < field->min || (double)count > field->max))
        return reel_fail_at(compiler->error, node->pos, "'%s' has %zu entries; give it %.0f to %.0f",
                            field->name, count, field->min, field->max);
    char *items = reel_arena_alloc(compiler->arena, count * field->size);
    const reel_field each = {.type = &reel_type_record, .fields = field->fields};
    bool sound = true;
    for (size_t i = 0; i < count; i++) {
        compiler->place++;
        sound &= reel_read_under(compiler, "", &each, node->kind == REEL_LIST ? node->entries[i].value : node,
                                 items + i * field->size);
    }
    *(reel_list *)value = (reel_list){items, count};
    return sound;
}

const reel_type reel_type_records = {.name = "list", .read = read_records, .nesting = REEL_RECORD_LIST};
