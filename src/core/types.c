// The field types that need no scene.
#include <string.h>

#include "core/curve.h"
#include "core/field.h"
#include "core/number.h"
#include "core/suggest.h"
#include "core/vec.h"

static bool expect_scalar(reel_compiler *compiler, const reel_field *field, const reel_node *node)
{
    return node->kind == REEL_SCALAR ||
           reel_fail_at(compiler->error, node->pos, "'%s' takes a single %s; write one here", field->name,
                        field->type->name);
}

static bool check_range(reel_compiler *compiler, const reel_field *field, const reel_node *node, double value)
{
    if (field->min >= field->max || (value >= field->min && value <= field->max))
        return true;
    g_autoptr(GString) message = g_string_new(NULL);
    reel_append_number(message, value);
    g_string_append(message, value < field->min ? ", under the limit; make it at least "
                                                : ", over the limit; make it at most ");
    reel_append_number(message, value < field->min ? field->min : field->max);
    return reel_fail_at(compiler->error, node->pos, "'%s' is %s", field->name, message->str);
}

static void omit_number(void *value)
{
    *(double *)value = NAN;
}

static bool read_number(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    return expect_scalar(compiler, field, node) &&
           reel_formula_fix(compiler, node->text, reel_node_text_pos(node), value) &&
           check_range(compiler, field, node, *(double *)value);
}

const reel_type reel_type_number = {"number", REEL_NUMBER_SCHEMA, read_number, omit_number};

// "400ms" or "1.5 s" in seconds; NAN for anything else.
static double time_with_unit(const char *text)
{
    char *unit = NULL;
    const double amount = g_ascii_strtod(text, &unit);
    if (unit == text || !isfinite(amount))
        return NAN;
    unit += strspn(unit, " ");
    return strcmp(unit, "s") == 0 ? amount : strcmp(unit, "ms") == 0 ? amount / 1000 : NAN;
}

static bool read_seconds(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    const double seconds = *(double *)value = time_with_unit(node->text);
    return isnan(seconds) ? read_number(compiler, field, node, value)
                          : check_range(compiler, field, node, seconds);
}

const reel_type reel_type_seconds = {"time", REEL_NUMBER_SCHEMA, read_seconds, omit_number};

static bool read_integer(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    double number = 0;
    if (!read_number(compiler, field, node, &number))
        return false;
    if (number != floor(number) || fabs(number) > G_MAXINT)
        return reel_fail_at(compiler->error, node->pos, "'%s' must be a whole number; round it", field->name);
    *(int *)value = (int)number;
    return true;
}

const reel_type reel_type_integer = {"whole number", REEL_NUMBER_SCHEMA, read_integer};

static bool read_flag(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    g_autofree char *word = g_ascii_strdown(node->text, -1);
    const bool is_yes = g_strv_contains(REEL_CHOICES("true", "yes", "on"), word);
    double number = is_yes;
    if (!is_yes && !g_strv_contains(REEL_CHOICES("false", "no", "off"), word) &&
        !read_number(compiler, field, node, &number))
        return false;
    *(bool *)value = number != 0;
    return true;
}

const reel_type reel_type_flag = {"flag", REEL_NUMBER_SCHEMA, read_flag};

static bool read_choice(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    if (node->mistaken || !expect_scalar(compiler, field, node))
        return false;
    reel_suggestion hint = {.typed = node->text};
    for (int i = 0; field->choices[i]; i++) {
        if (g_ascii_strcasecmp(field->choices[i], node->text) == 0) {
            *(int *)value = i;
            return true;
        }
        reel_suggest(&hint, field->choices[i]);
    }
    reel_report_unknown(compiler->error, node, field->name, &hint);
    return false;
}

const reel_type reel_type_choice = {"word", "{\"type\":\"string\"}", read_choice};

static bool read_choices(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    unsigned *chosen = value;
    *chosen = strcmp(node->text, "all") == 0 ? ~0U : 0;
    const size_t count = *chosen ? 0 : node->kind == REEL_LIST ? node->count : 1;
    for (size_t i = 0; i < count; i++) {
        int choice = 0;
        if (!read_choice(compiler, field, node->kind == REEL_LIST ? node->entries[i].value : node, &choice))
            return false;
        *chosen |= 1U << choice;
    }
    return true;
}

const reel_type reel_type_choices = {"word or list of words", "{\"type\":[\"string\",\"array\"]}",
                                     read_choices};

static void omit_formula(void *value)
{
    *(reel_formula *)value = (reel_formula){.constant = NAN};
}

static bool read_formula(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    reel_formula *formula = value;
    return expect_scalar(compiler, field, node) &&
           reel_formula_compile(compiler, node->text, reel_node_text_pos(node), formula) &&
           (formula->program || check_range(compiler, field, node, formula->constant));
}

const reel_type reel_type_formula = {"formula", REEL_NUMBER_SCHEMA, read_formula, omit_formula};

static bool read_delay(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    const double seconds = time_with_unit(node->text);
    *(reel_formula *)value = (reel_formula){.constant = seconds};
    return isnan(seconds) ? read_formula(compiler, field, node, value)
                          : check_range(compiler, field, node, seconds);
}

const reel_type reel_type_delay = {"time or formula", REEL_NUMBER_SCHEMA, read_delay, omit_formula};

static bool read_two(reel_compiler *compiler, const reel_field *field, const reel_node *node,
                     const reel_type *type, void *first, void *second)
{
    if (node->kind != REEL_LIST || node->count != 2)
        return reel_fail_at(compiler->error, node->pos, "'%s' takes two numbers; write them like [120, 80]",
                            field->name);
    const reel_field half = {.name = field->name, .type = type, .min = field->min, .max = field->max};
    const bool read_first = reel_read_under(compiler, "x", &half, node->entries[0].value, first);
    return reel_read_under(compiler, "y", &half, node->entries[1].value, second) && read_first;
}

static void omit_point(void *value)
{
    *(reel_vec *)value = (reel_vec){NAN, NAN};
}

static bool read_point(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    reel_vec *point = value;
    return read_two(compiler, field, node, &reel_type_number, &point->x, &point->y);
}

const reel_type reel_type_point = {"two numbers", REEL_PAIR_SCHEMA, read_point, omit_point};

static void omit_pair(void *value)
{
    *(reel_pair *)value = (reel_pair){.x.constant = NAN, .y.constant = NAN};
}

static bool read_pair(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    reel_pair *pair = value;
    return read_two(compiler, field, node, &reel_type_formula, &pair->x, &pair->y);
}

const reel_type reel_type_pair = {"two formulas", REEL_PAIR_SCHEMA, read_pair, omit_pair};

static bool read_color(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    return expect_scalar(compiler, field, node) &&
           reel_paint_compile(compiler, node->text, reel_node_text_pos(node), value);
}

const reel_type reel_type_color = {"colour", "{\"type\":\"string\"}", read_color};

static bool read_curve(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    const reel_pos pos = reel_node_text_pos(node);
    const char *text =
        expect_scalar(compiler, field, node) && reel_text_check_length(node->bytes, pos, compiler->error)
            ? reel_replace_variables(compiler, node->text, pos)
            : NULL;
    const reel_curve *curve = text ? reel_curve_parse(compiler, text, pos) : NULL;
    *(const reel_curve **)value = curve;
    return curve != NULL;
}

const reel_type reel_type_curve = {"curve", "{\"type\":\"string\"}", read_curve};

static bool check_drawn(reel_compiler *compiler, const char *text, const reel_node *node)
{
    return !compiler->check_text || compiler->check_text(compiler, text, node->pos);
}

static bool read_literal(reel_compiler *compiler, const reel_field *field G_GNUC_UNUSED,
                         const reel_node *node, void *value)
{
    *(const char **)value = node->text;
    return reel_text_check(node, compiler->error) && check_drawn(compiler, node->text, node);
}

const reel_type reel_type_literal = {"literal text", REEL_TEXT_SCHEMA, read_literal};

static bool read_name(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    reel_template template = {0};
    if (!reel_template_compile(compiler, node, &template))
        return false;
    *(const char **)value = template.text;
    return template.count == 0 ||
           reel_fail_at(compiler->error, node->pos,
                        "'%s' is fixed before the run; use only variables in its braces", field->name);
}

const reel_type reel_type_name = {"text", REEL_TEXT_SCHEMA, read_name};

static bool read_text(reel_compiler *compiler, const reel_field *field G_GNUC_UNUSED, const reel_node *node,
                      void *value)
{
    reel_template *template = value;
    return reel_template_compile(compiler, node, template) && check_drawn(compiler, template->text, node);
}

const reel_type reel_type_text = {"live text", REEL_TEXT_SCHEMA, read_text};

static bool read_file(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    reel_node named = *node;
    if (!read_name(compiler, field, node, &named.text))
        return false;
    *(reel_file_name *)value = (reel_file_name){reel_node_path(compiler->arena, &named), node->pos};
    return true;
}

const reel_type reel_type_file = {"file", "{\"type\":\"string\"}", read_file};

static bool read_mapping(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    if (node->kind != REEL_MAP)
        return reel_fail_at(compiler->error, node->pos, "'%s' takes a mapping; write it like {name: 1}",
                            field->name);
    *(const reel_node **)value = node;
    return true;
}

const reel_type reel_type_mapping = {"mapping", "{\"type\":\"object\"}", read_mapping};
