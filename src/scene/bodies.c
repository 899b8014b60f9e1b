// The `bodies` mapping. All are declared before any is read, so that each can name the others.
#include <string.h>

#include "core/hash.h"
#include "core/limits.h"
#include "scene/compile.h"

enum { MAX_POLYGON_POINTS = 10000 };

static bool read_polygon(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    if (node->kind != REEL_LIST || node->count < 3 || node->count > MAX_POLYGON_POINTS)
        return reel_fail_at(
            compiler->error, node->pos,
            "a polygon has 3 to 10,000 points; write it like [[0, -20], [20, 20], [-20, 20]]");
    reel_vec *points = reel_arena_array(compiler->arena, reel_vec, node->count);
    const reel_field corner = {.name = field->name, .type = &reel_type_point};
    bool sound = true;
    for (size_t i = 0; i < node->count; i++) {
        compiler->place++;
        sound &= reel_read_under(compiler, "", &corner, node->entries[i].value, &points[i]);
    }
    *(reel_polygon *)value = (reel_polygon){points, node->count, reel_polygon_is_convex(points, node->count)};
    return sound;
}

static const reel_type reel_type_polygon = {
    "list of points",
    "{\"type\":\"array\",\"minItems\":3,\"items\":{\"anyOf\":[{\"type\":\"string\"}," REEL_PAIR_SCHEMA "]}}",
    read_polygon};

static bool read_state(reel_compiler *compiler, const reel_field *field, const reel_node *node,
                       void *value G_GNUC_UNUSED)
{
    const reel_body *body = reel_context_of(compiler)->body;
    const reel_node *map = NULL;
    if (!reel_type_mapping.read(compiler, field, node, &map))
        return false;
    bool sound = true;
    for (size_t i = 0; i < body->property_count - REEL_BUILT_IN_PROPERTIES; i++) {
        const reel_field row = {body->state_names[i], &reel_type_formula, .initial = "0"};
        sound &= reel_read_field(compiler, &row, map, &body->state_values[i]);
    }
    return sound;
}

static const reel_type reel_type_state = {"names and formulas", "{\"type\":\"object\"}", read_state};

static const reel_field stroke_fields[] = {
    REEL_FIELD(color, reel_stroke, color, .shorthand = true, .doc = "The outline's colour."),
    REEL_FIELD(formula, reel_stroke, width, .initial = "2", .min = 0, .max = INFINITY, .doc = "Its width."),
    {0},
};

enum { SHAPE = 1 };

const reel_field reel_body_fields[] = {
    REEL_FIELD(
        integer, reel_body, count, .initial = "1", .min = 0, .max = REEL_MAX_BODIES,
        .doc =
            "Makes copies `NAME.0`, `NAME.1`..., in which `i` is the index and `previous` the copy before."),
    REEL_FIELD(formula, reel_body, circle, .alternative = SHAPE, .min = 0, .max = INFINITY,
               .doc = "A circle of this radius."),
    REEL_FIELD(pair, reel_body, rect, .alternative = SHAPE, .min = 0, .max = INFINITY,
               .doc = "A rectangle of this width and height."),
    REEL_FIELD(polygon, reel_body, polygon, .alternative = SHAPE,
               .doc = "A polygon, relative to `at`. It may be concave."),
    REEL_FIELD(text, reel_body, text, .alternative = SHAPE, .doc = "A text."),
    REEL_KEY("image", file, reel_body, image_file, .alternative = SHAPE,
             .doc = "A PNG file, at one unit a pixel."),
    REEL_FIELD(formula, reel_body, corner, .initial = "0", .min = 0, .max = INFINITY,
               .doc = "The radius of a rectangle's corners."),
    REEL_FIELD(number, reel_body, size, .min = 0.01, .max = 1e5,
               .doc = "A text's font size (a twelfth of the canvas's shorter side), or an image's width."),
    REEL_FIELD(number, reel_body, wrap, .min = 1, .max = 1e5, .doc = "The width at which a text wraps."),
    REEL_FIELD(flag, reel_body, bold, .initial = "false", .doc = "Sets a text in bold."),
    REEL_FIELD(target, reel_body, at, .doc = "Its centre. By default the canvas's, or its parent's."),
    REEL_FIELD(target, reel_body, velocity,
               .doc = "`[vx, vy]` in units a tick, or a mapping such as `{angle: 3}`."),
    REEL_FIELD(
        color, reel_body, color,
        .doc = "Its fill; `none` for an outline alone. By default pink, and for a text whatever reads well."),
    REEL_FIELD(record, reel_body, stroke, .fields = stroke_fields, .doc = "An outline."),
    REEL_FIELD(formula, reel_body, opacity, .initial = "1", .min = 0, .max = 1, .doc = "From 0 to 1."),
    REEL_FIELD(formula, reel_body, angle, .initial = "0", .doc = "Degrees, clockwise."),
    REEL_FIELD(formula, reel_body, scale, .initial = "1", .doc = "Multiplies its size."),
    REEL_FIELD(formula, reel_body, mass, .initial = "1", .min = 1e-9, .max = INFINITY,
               .doc = "For `collide`."),
    REEL_FIELD(flag, reel_body, fixed, .initial = "false", .doc = "Collisions do not move it."),
    REEL_FIELD(number, reel_body, trail, .min = 0, .max = 1,
               .doc = "Its own trail, in place of the canvas's."),
    REEL_KEY("state", state, reel_body, state_values,
             .doc = "Up to 40 properties of your own, with their starting values."),
    REEL_FIELD(body, reel_body, parent,
               .doc =
                   "It moves, turns, scales and fades with that body, and its position is relative to it."),
    REEL_FIELD(steps, reel_body, motion, .doc = "The steps that run every tick, top to bottom."),
    {0},
};

static bool declare_state(reel_compiler *compiler, reel_body *body, const reel_node *state)
{
    const size_t count = state && state->kind == REEL_MAP ? state->count : 0;
    body->property_count = REEL_BUILT_IN_PROPERTIES;
    if (count > REEL_MAX_PROPERTIES - REEL_BUILT_IN_PROPERTIES)
        return reel_fail_at(compiler->error, state->pos,
                            "this is over the limit of %d state names; use fewer",
                            REEL_MAX_PROPERTIES - REEL_BUILT_IN_PROPERTIES);
    body->state_names = reel_arena_array(compiler->arena, const char *, count);
    body->state_values = reel_arena_array(compiler->arena, reel_formula, count);
    bool sound = true;
    for (size_t i = 0; i < count; i++) {
        sound &= reel_check_new_name(state->entries[i].key, body, compiler->error);
        body->state_names[i] = state->entries[i].key->text;
        body->property_count++;
    }
    return sound;
}

static bool declare(reel_context *context, const reel_entry *entry, reel_body *body)
{
    reel_compiler *compiler = &context->compiler;
    reel_scene *scene = context->scene;
    body->name = entry->key->text;
    body->pos = entry->key->pos;
    const reel_node *count = reel_field_value(reel_body_fields, entry->value, "count");
    body->counted = count != NULL;
    body->count = 1;
    g_hash_table_insert(context->bodies, (char *)body->name, body);
    bool sound = reel_check_new_name(entry->key, NULL, compiler->error);
    if (entry->value->mistaken ||
        (count && !reel_read_under(compiler, "count", &reel_body_fields[0], count, &body->count))) {
        context->names_unsure = true;
        sound = false;
    }
    sound &= declare_state(compiler, body, reel_field_value(reel_body_fields, entry->value, "state"));
    body->slot = scene->slot_count;
    body->stride = REEL_VALUE_SLOT(body->property_count);
    scene->slot_count += body->stride * (size_t)body->count;
    scene->copy_count += (size_t)body->count;
    return sound;
}

static bool measure(reel_context *context, reel_body *body)
{
    GError **error = context->compiler.error;
    if (body->shape == REEL_POLYGON) {
        reel_box box = REEL_EMPTY_BOX;
        for (size_t i = 0; i < body->polygon.count; i++)
            box = reel_box_with(box, body->polygon.points[i]);
        body->measured = (reel_vec){box.right - box.left, box.bottom - box.top};
    } else if (body->shape == REEL_TEXT) {
        body->size = isnan(body->size) ? 30 * reel_scene_unit(context->scene) : body->size;
        return context->assets->measure(context->scene->canvas.font, body->text.text, body, body->pos,
                                        &body->measured, error);
    } else if (body->shape == REEL_IMAGE) {
        body->image = context->assets->image(context->assets, &body->image_file, &body->measured, error);
        if (body->image && !isnan(body->size))
            body->measured = reel_mul(body->measured, body->size / body->measured.x);
        return body->image != NULL;
    }
    return true;
}

static bool check_combination(const reel_node *node, const reel_body *body, GError **error)
{
    const reel_node *velocity = reel_node_get(node, "velocity"), *trail = reel_node_get(node, "trail");
    const reel_node *stroke = reel_node_get(node, "stroke");
    bool sound = !trail || isnan(body->trail) || reel_check_trail(body->trail, trail->pos, error);
    if (velocity && body->velocity.kind != REEL_TO_NOTHING && body->velocity.kind != REEL_TO_VALUES &&
        (body->velocity.kind != REEL_TO_BODY || body->velocity.other.body))
        sound = reel_fail_at(error, velocity->pos, "'velocity' takes numbers; write it like [5, 0]");
    if (stroke && stroke->kind == REEL_MAP && !reel_field_value(stroke_fields, stroke, "color"))
        sound = reel_fail_at(error, stroke->pos, "this stroke has no colour; add 'color'");
    return sound;
}

static void choose_shape(reel_body *body)
{
    const bool given[] = {[REEL_CIRCLE] = reel_formula_given(&body->circle),
                          [REEL_RECT] = reel_formula_given(&body->rect.x),
                          [REEL_POLYGON] = body->polygon.count > 0,
                          [REEL_TEXT] = body->text.text != NULL,
                          [REEL_IMAGE] = body->image_file.path != NULL};
    for (body->shape = REEL_CIRCLE; body->shape < REEL_IMAGE && !given[body->shape];)
        body->shape++;
    if (!given[body->shape]) {
        body->shape = REEL_CIRCLE;
        body->circle = (reel_formula){.constant = 20};
    }
}

static bool define(reel_context *context, const reel_node *node, reel_body *body)
{
    context->body = body;
    bool sound = reel_read_record(&context->compiler, reel_body_fields, node, body->pos, body);
    context->body = NULL;
    sound &= check_combination(node, body, context->compiler.error);
    if (isnan(body->trail))
        body->trail = context->scene->canvas.trail;
    choose_shape(body);
    // A missing picture is worth knowing of, whatever else is wrong.
    return (sound || body->shape == REEL_IMAGE) && measure(context, body) && sound;
}

static bool check_ancestry(const reel_body *body, GError **error)
{
    const reel_body *ancestor = body;
    for (int depth = 0; ancestor && depth <= REEL_MAX_DEPTH; depth++)
        ancestor = ancestor->parent.body;
    return !ancestor ||
           reel_fail_at(error, body->pos,
                        "the parents of '%s' form a cycle, or nest past the limit of %d; remove one 'parent'",
                        body->name, REEL_MAX_DEPTH);
}

static bool read_body_map(reel_compiler *compiler, const reel_field *field G_GNUC_UNUSED,
                          const reel_node *node, void *value G_GNUC_UNUSED)
{
    reel_context *context = reel_context_of(compiler);
    reel_scene *scene = context->scene;
    if (node->kind != REEL_MAP)
        return reel_fail_at(compiler->error, node->pos,
                            "'bodies' maps names to bodies; write it like 'ball: {circle: 20}', with no '-'");
    scene->bodies = reel_arena_array(compiler->arena, reel_body, MIN(node->count, REEL_MAX_BODIES + 1));
    const uint64_t place = compiler->place;
    bool sound = true;
    for (size_t i = 0; i < node->count; i++) {
        if (reel_error_is_full(*compiler->error))
            return false;
        if (node->entries[i].value->kind == REEL_NULL)
            continue;
        compiler->place = reel_hash_text(place, node->entries[i].key->text);
        sound &= declare(context, &node->entries[i], &scene->bodies[scene->body_count++]);
        if (MAX(scene->copy_count, scene->body_count) > REEL_MAX_BODIES)
            return reel_refuse_at(compiler->error, node->entries[i].key->pos,
                                  "this is past the limit of 100,000 bodies; use fewer");
    }
    for (reel_body *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        compiler->place = reel_hash_text(place, body->name);
        sound = !reel_error_is_full(*compiler->error) &&
                define(context, reel_node_get(node, body->name), body) && sound;
    }
    for (size_t i = 0; i < scene->body_count; i++) {
        if (!check_ancestry(&scene->bodies[i], compiler->error))
            return false;
    }
    return sound;
}

const reel_type reel_type_body_map = {
    .name = "names and bodies", .read = read_body_map, .nesting = REEL_NAMED_RECORDS};
