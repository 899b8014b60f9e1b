// Lists of steps, script verbs and overlays: `- name: value`, with modifiers such as `when` beside the name.
#include <string.h>

#include "core/hash.h"
#include "core/limits.h"
#include "core/suggest.h"
#include "scene/compile.h"

const reel_field reel_step_modifiers[] = {
    REEL_FIELD(formula, reel_item, when, .initial = "true",
               .doc = "The step does nothing while this is false."),
    {0},
};

const reel_field reel_overlay_modifiers[] = {
    REEL_FIELD(formula, reel_item, when, .initial = "true", .doc = "The overlay shows while this is true."),
    REEL_FIELD(flag, reel_item, under, .initial = "false", .doc = "Draws it under the bodies."),
    REEL_FIELD(seconds, reel_item, fade, .min = 0, .max = 60,
               .doc = "How long it takes to appear and to go. Captions take 0.3 s, and the rest no time."),
    {0},
};

typedef struct family {
    const char *noun;
    const reel_kind *const *kinds;
    const reel_field *modifiers;
} family;

static const reel_kind *find_kind(const family *f, const char *name)
{
    for (const reel_kind *const *kind = f->kinds; *kind; kind++) {
        if (strcmp((*kind)->name, name) == 0)
            return *kind;
    }
    return NULL;
}

static bool report_stray(GError **error, const family *f, const reel_kind *kind, const reel_node *key)
{
    if (kind && reel_field_named(kind->fields, key->text))
        return reel_fail_at(error, key->pos,
                            "'%s' belongs to '%s'; indent it under that, or put it in its braces", key->text,
                            kind->name);
    if (kind && find_kind(f, key->text))
        return reel_fail_at(error, key->pos, "this entry is already '%s'; start '%s' with its own '- '",
                            kind->name, key->text);
    reel_suggestion hint = {.typed = key->text};
    for (const reel_kind *const *known = f->kinds; !kind && *known; known++)
        reel_suggest(&hint, (*known)->name);
    for (const reel_field *modifier = f->modifiers; modifier->name; modifier++)
        reel_suggest(&hint, modifier->name);
    reel_report_unknown(error, key, kind ? "key" : f->noun, &hint);
    return false;
}

// Finds the item's kind and the value after its name.
static bool identify(GError **error, const family *f, const reel_node *node, reel_item *item,
                     const reel_node **value)
{
    item->pos = node->pos;
    if (node->kind == REEL_SCALAR) {
        item->kind = find_kind(f, node->text);
        return item->kind || (!node->mistaken && report_stray(error, f, NULL, node));
    }
    const reel_entry *named = NULL;
    for (size_t i = 0; node->kind == REEL_MAP && i < node->count && !item->kind; i++) {
        named = &node->entries[i];
        item->kind = find_kind(f, named->key->text);
    }
    bool sound = true;
    for (size_t i = 0; node->kind == REEL_MAP && i < node->count && (sound || item->kind); i++) {
        const reel_entry *entry = &node->entries[i];
        if ((entry != named || !item->kind) && !reel_field_named(f->modifiers, entry->key->text))
            sound = !reel_error_is_full(*error) && report_stray(error, f, item->kind, entry->key);
    }
    if (!named || !item->kind)
        return sound && reel_fail_at(error, node->pos, "this entry names no %s; write one, such as '- %s'",
                                     f->noun, f->kinds[0]->name);
    item->pos = named->key->pos;
    *value = reel_node_get(node, item->kind->name);
    return sound;
}

static bool read_item(reel_compiler *compiler, const family *f, const reel_node *node, reel_item *item)
{
    const reel_node *value = NULL;
    bool sound = identify(compiler->error, f, node, item, &value);
    const reel_kind *kind = item->kind;
    if (!kind)
        return false;
    // With a key of its own astray, the rest would only be reported as incomplete.
    for (const reel_field *field = kind->fields; !sound && field->name; field++) {
        if (strcmp(field->name, kind->name) != 0 && reel_node_entry(node, field->name))
            return false;
    }
    void *args = reel_arena_alloc(compiler->arena, kind->args_size);
    item->args = args;
    if (value && kind->takes_whole_value)
        value = reel_node_with(compiler->arena, NULL, kind->fields->name, value);
    sound &= reel_read_record(compiler, kind->fields, value, item->pos, args);
    for (const reel_field *modifier = f->modifiers; modifier->name; modifier++)
        sound &= reel_read_field(compiler, modifier, node, item);
    if (!sound || (kind->prepare && !kind->prepare(compiler, args, item->pos)))
        return false;
    item->slot_count = kind->slots ? kind->slots(args) : 0;
    return true;
}

static bool reserve(reel_context *context, const reel_item *item, size_t each, size_t *total, size_t *slot)
{
    *slot = *total;
    *total += each * item->copies;
    return *total <= REEL_MAX_SLOTS ||
           reel_refuse_at(context->compiler.error, item->pos,
                          "with this, the scene's state is over the limit of 256 MB; use fewer copies");
}

static bool read_step(reel_context *context, const family *f, const reel_node *node, reel_item *item)
{
    item->copies = (size_t)context->body->count;
    return read_item(&context->compiler, f, node, item) &&
           reserve(context, item, item->slot_count, &context->scene->slot_count, &item->slot);
}

static bool read_verb(reel_context *context, const family *f, const reel_node *node, reel_item *item)
{
    const bool was_in_script = context->in_script;
    context->in_script = true;
    const bool read = read_item(&context->compiler, f, node, item);
    context->in_script = was_in_script;
    return read;
}

static bool read_overlay(reel_context *context, const family *f, const reel_node *node, reel_item *item)
{
    context->item = item;
    context->uses_copy = false;
    const bool read = read_item(&context->compiler, f, node, item);
    context->item = NULL;
    if (read && context->uses_copy && !item->subject)
        return reel_fail_at(context->compiler.error, item->pos,
                            "'i' and 'previous' need a counted body; name one in this overlay");
    item->copies = item->subject ? (size_t)item->subject->count : 1;
    return read && reserve(context, item, item->slot_count, &context->scene->memory_count, &item->slot) &&
           reserve(context, item, REEL_SLOTS(reel_showing), &context->scene->slot_count, &item->showing_slot);
}

static bool read_items(reel_compiler *compiler, const family *f, const reel_node *node, reel_items *list,
                       bool (*read)(reel_context *, const family *, const reel_node *, reel_item *))
{
    const size_t count = node->kind == REEL_LIST ? node->count : 1;
    reel_item *items = reel_arena_array(compiler->arena, reel_item, count);
    const uint64_t place = compiler->place;
    bool sound = true;
    for (size_t i = 0; i < count && !reel_error_is_full(*compiler->error); i++) {
        compiler->place = reel_hash(place, i);
        sound &= read(reel_context_of(compiler), f, node->kind == REEL_LIST ? node->entries[i].value : node,
                      &items[i]);
    }
    sound &= !reel_error_is_full(*compiler->error);
    *list = (reel_items){items, sound ? count : 0};
    return sound;
}

static bool read_steps(reel_compiler *compiler, const reel_field *field G_GNUC_UNUSED, const reel_node *node,
                       void *value)
{
    const family f = {"step", reel_context_of(compiler)->vocabulary->steps, reel_step_modifiers};
    return read_items(compiler, &f, node, value, read_step);
}

static bool read_verbs(reel_compiler *compiler, const reel_field *field G_GNUC_UNUSED, const reel_node *node,
                       void *value)
{
    const family f = {"verb", reel_context_of(compiler)->vocabulary->verbs, (const reel_field[]){{0}}};
    return read_items(compiler, &f, node, value, read_verb);
}

static bool read_overlays(reel_compiler *compiler, const reel_field *field G_GNUC_UNUSED,
                          const reel_node *node, void *value)
{
    const family f = {"overlay", reel_context_of(compiler)->vocabulary->overlays, reel_overlay_modifiers};
    return read_items(compiler, &f, node, value, read_overlay);
}

const reel_type reel_type_steps = {"steps", "{\"$ref\":\"#/definitions/steps\"}", read_steps};
const reel_type reel_type_verbs = {"verbs", "{\"$ref\":\"#/definitions/verbs\"}", read_verbs};
const reel_type reel_type_overlays = {"overlays", "{\"$ref\":\"#/definitions/overlays\"}", read_overlays};
