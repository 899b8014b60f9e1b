// The field types that refer to bodies and their properties.
#include <string.h>

#include "core/suggest.h"
#include "scene/actor.h"
#include "scene/compile.h"

static const int position_properties[] = {REEL_X, REEL_Y};
static const reel_field any_formula = {"value", &reel_type_formula};
static const reel_field any_color = {"color", &reel_type_color};

static bool read_assignment(reel_compiler *compiler, const reel_entry *entry, bool with_velocities,
                            reel_assignment *assignment)
{
    const char *key = entry->key->text;
    if (strcmp(key, "color") == 0) {
        reel_paint *color = reel_arena_array(compiler->arena, reel_paint, 1);
        *assignment = (reel_assignment){REEL_VALUE_SLOT(REEL_RED), REEL_RED, .color = color};
        return reel_read_under(compiler, key, &any_color, entry->value, color);
    }
    reel_suggestion hint = {.typed = key};
    assignment->slot = reel_find_property(reel_context_of(compiler)->body, with_velocities, &hint);
    if (!assignment->slot) {
        reel_suggest(&hint, "color");
        reel_report_unknown(compiler->error, entry->key, "property", &hint);
        return false;
    }
    const int offset = (int)(assignment->slot - REEL_VALUE_SLOT(0));
    assignment->property = offset % 2 ? -1 : offset / 2;
    reel_field named = any_formula;
    named.name = key;
    return reel_read_under(compiler, key, &named, entry->value, &assignment->value);
}

static bool read_assignment_list(reel_compiler *compiler, const reel_node *node, bool with_velocities,
                                 reel_list *list)
{
    if (node->kind != REEL_MAP || node->count == 0)
        return reel_fail_at(compiler->error, node->pos,
                            "this takes properties and values; write it like {x: 100}");
    reel_assignment *assignments = reel_arena_array(compiler->arena, reel_assignment, node->count);
    bool sound = true;
    for (size_t i = 0; i < node->count; i++)
        sound &= !reel_error_is_full(*compiler->error) &&
                 read_assignment(compiler, &node->entries[i], with_velocities, &assignments[i]);
    *list = (reel_list){assignments, node->count};
    return sound;
}

static bool read_assignments(reel_compiler *compiler, const reel_field *field G_GNUC_UNUSED,
                             const reel_node *node, void *value)
{
    return read_assignment_list(compiler, node, true, value);
}

const reel_type reel_type_assignments = {
    "names and formulas", "{\"type\":\"object\",\"additionalProperties\":" REEL_NUMBER_SCHEMA "}",
    read_assignments};

static bool read_properties(reel_compiler *compiler, const reel_node *node, reel_target *target)
{
    reel_list list = {0};
    if (!read_assignment_list(compiler, node, false, &list))
        return false;
    const reel_assignment *assignments = list.items;
    int *properties = reel_arena_array(compiler->arena, int, list.count + 3);
    reel_formula *values = reel_arena_array(compiler->arena, reel_formula, list.count);
    *target = (reel_target){REEL_TO_VALUES, .properties = properties, .values = values};
    bool has_channel = false;
    for (const reel_assignment *next = assignments; next < assignments + list.count; next++) {
        if (next->color) {
            target->color = *next->color;
            continue;
        }
        has_channel |= next->property >= REEL_RED && next->property <= REEL_BLUE;
        properties[target->count] = next->property;
        values[target->count++] = next->value;
    }
    for (int channel = REEL_RED; target->color.given && channel <= REEL_ALPHA; channel++)
        properties[target->count++] = channel;
    return !(has_channel && target->color.given) ||
           reel_fail_at(compiler->error, node->pos,
                        "'color' stands for red, green and blue; keep it or them");
}

static bool read_place(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    reel_context *context = reel_context_of(compiler);
    reel_target *target = value;
    *target = (reel_target){REEL_TO_VALUES, .count = 2, .properties = position_properties};
    if (node->kind == REEL_LIST) {
        reel_pair pair = {0};
        const bool read = reel_type_pair.read(compiler, field, node, &pair);
        target->values =
            reel_arena_copy(compiler->arena, (reel_formula[]){pair.x, pair.y}, 2 * sizeof(reel_formula));
        return read;
    }
    if (node->kind != REEL_SCALAR || !reel_identifier_length(node->text))
        return reel_fail_at(compiler->error, node->pos,
                            "'%s' takes a place; write pointer, a body's name or [x, y]", field->name);
    target->kind = strcmp(node->text, "pointer") == 0    ? REEL_TO_POINTER
                   : strcmp(node->text, "previous") == 0 ? REEL_TO_PREVIOUS
                                                         : REEL_TO_BODY;
    if (target->kind == REEL_TO_PREVIOUS)
        return reel_use_copy(context, node->text, node->pos);
    return target->kind == REEL_TO_POINTER ||
           reel_find_body(context, node->text, node->pos, false, &target->other);
}

const reel_type reel_type_place = {"place", "{\"anyOf\":[{\"type\":\"string\"}," REEL_PAIR_SCHEMA "]}",
                                   read_place};

static bool read_target(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    return node->kind == REEL_MAP ? read_properties(compiler, node, value)
                                  : read_place(compiler, field, node, value);
}

const reel_type reel_type_target = {
    "target", "{\"anyOf\":[{\"type\":[\"string\",\"object\"]}," REEL_PAIR_SCHEMA "]}", read_target};

static bool read_reference(reel_compiler *compiler, const reel_node *node, bool any_copy, reel_body_ref *ref)
{
    if (node->mistaken)
        return false;
    if (node->kind != REEL_SCALAR)
        return reel_fail_at(compiler->error, node->pos, "this takes a body; write its name");
    return reel_find_body(reel_context_of(compiler), node->text, node->pos, any_copy, ref);
}

static bool read_body(reel_compiler *compiler, const reel_field *field G_GNUC_UNUSED, const reel_node *node,
                      void *value)
{
    return read_reference(compiler, node, false, value);
}

const reel_type reel_type_body = {"body", "{\"type\":\"string\"}", read_body};

static bool read_bodies(reel_compiler *compiler, const reel_field *field G_GNUC_UNUSED, const reel_node *node,
                        void *value)
{
    const size_t count = node->kind == REEL_LIST ? node->count : strcmp(node->text, "all") != 0;
    if (node->kind == REEL_LIST && count == 0)
        return reel_fail_at(compiler->error, node->pos, "this list is empty; name a body, or write all");
    reel_body_ref *refs = reel_arena_array(compiler->arena, reel_body_ref, count);
    bool sound = true;
    for (size_t i = 0; i < count; i++)
        sound &=
            !reel_error_is_full(*compiler->error) &&
            read_reference(compiler, node->kind == REEL_LIST ? node->entries[i].value : node, true, &refs[i]);
    *(reel_list *)value = (reel_list){refs, count};
    return sound;
}

const reel_type reel_type_bodies = {"body, list of bodies or `all`", "{\"type\":[\"string\",\"array\"]}",
                                    read_bodies};

reel_vec reel_target_point(const reel_target *place, const reel_actor *actor)
{
    if (place->kind == REEL_TO_VALUES)
        return (reel_vec){reel_eval(&place->values[0], &actor->scope),
                          reel_eval(&place->values[1], &actor->scope)};
    if (place->kind == REEL_TO_POINTER || (place->kind == REEL_TO_PREVIOUS && actor->scope.copy == 0))
        return reel_position(reel_pointer_of(actor->scope.state));
    const reel_actor other = reel_actor_other(
        actor,
        place->kind == REEL_TO_BODY ? place->other : (reel_body_ref){actor->body, actor->scope.copy - 1});
    const reel_vec position = reel_position(reel_self(&other));
    const bool is_child = other.body && other.body->parent.body;
    return is_child ? reel_pose_apply(reel_actor_frame(&other), position) : position;
}

void reel_target_values(const reel_target *target, const reel_actor *actor,
                        double values[REEL_MAX_PROPERTIES])
{
    if (target->kind != REEL_TO_VALUES) {
        reel_vec point = reel_target_point(target, actor);
        if (actor->body->parent.body)
            point = reel_pose_undo(reel_actor_frame(actor), point);
        values[0] = point.x;
        values[1] = point.y;
        return;
    }
    const size_t plain = target->count - (target->color.given ? 4 : 0);
    for (size_t i = 0; i < plain; i++)
        values[i] = reel_eval(&target->values[i], &actor->scope);
    if (target->color.given) {
        const reel_color color = reel_paint_eval(&target->color, &actor->scope);
        memcpy(values + plain, &color, sizeof color);
    }
}
