// `sweep`: lists, ranges and labelled sets of variables.
#include <math.h>
#include <string.h>

#include "core/limits.h"
#include "core/number.h"
#include "core/suggest.h"
#include "preset/preset.h"

typedef struct range {
    double from, to, step;
} range;

const reel_field reel_sweep_range_fields[] = {
    REEL_FIELD(number, range, from, .required = true, .doc = "The first value."),
    REEL_FIELD(number, range, to, .required = true, .doc = "The last value, if a step lands on it."),
    REEL_FIELD(number, range, step, .initial = "1", .doc = "The distance between values."),
    {0},
};

static reel_sweep_value plain_value(reel_arena *arena, const char *name, const reel_node *value)
{
    g_autoptr(GString) label = g_string_new(value->text);
    if (value->kind != REEL_SCALAR)
        reel_node_print(value, label);
    return (reel_sweep_value){reel_arena_text(arena, label->str, label->len),
                              reel_node_with(arena, NULL, name, value)};
}

static int decimals_of(double value)
{
    int decimals = 0;
    while (decimals < 15 && round(value * pow(10, decimals)) / pow(10, decimals) != value)
        decimals++;
    return decimals;
}

// Counts in units of the last decimal place, so that 0.8 + 3 * 0.05 is 0.95 and is included.
static bool read_range(reel_compiler *compiler, const reel_node *node, reel_sweep_axis *axis)
{
    range r = {0};
    if (!reel_read_record(compiler, reel_sweep_range_fields, node, node->pos, &r))
        return false;
    const double unit = pow(10, MAX(decimals_of(r.from), decimals_of(r.step)));
    const double steps = floor((r.to - r.from) / r.step + 1e-9);
    if (r.step == 0 || steps < 0)
        return reel_fail_at(compiler->error, node->pos, "this range never reaches 'to'; change its 'step'");
    if (steps >= REEL_MAX_JOBS)
        return reel_fail_at(compiler->error, node->pos,
                            "this range is past the limit of 100,000 jobs; take larger steps");
    axis->count = (size_t)steps + 1;
    reel_sweep_value *values = reel_arena_array(compiler->arena, reel_sweep_value, axis->count);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < axis->count; i++) {
        reel_append_number(g_string_truncate(text, 0),
                           (round(r.from * unit) + (double)i * round(r.step * unit)) / unit);
        values[i] =
            plain_value(compiler->arena, axis->name, reel_node_scalar(compiler->arena, node->pos, text->str));
    }
    axis->values = values;
    return true;
}

bool reel_sweep_is_labelled(const reel_node *node)
{
    return node->kind == REEL_MAP && node->count && node->entries[0].value->kind != REEL_SCALAR;
}

static bool read_axis(reel_compiler *compiler, const reel_node *node, reel_sweep_axis *axis)
{
    if (node->kind == REEL_MAP && !reel_sweep_is_labelled(node))
        return read_range(compiler, node, axis);
    if (node->count == 0)
        return !node->mistaken &&
               reel_fail_at(compiler->error, node->pos,
                            "'%s' has nothing to sweep; give it a list, {from, to, step} or labelled sets",
                            axis->name);
    reel_arena *arena = compiler->arena;
    reel_sweep_value *values = reel_arena_array(arena, reel_sweep_value, node->count);
    for (size_t i = 0; i < node->count; i++) {
        const reel_entry *entry = &node->entries[i];
        values[i] = plain_value(arena, axis->name, entry->key ? entry->key : entry->value);
        if (!entry->key || entry->value->kind == REEL_NULL)
            continue;
        if (entry->value->kind != REEL_MAP)
            return reel_fail_at(compiler->error, entry->value->pos,
                                "a labelled set is a mapping of variables; write it like {bg: white}");
        values[i].vars = reel_vars_over(arena, values[i].vars, entry->value);
    }
    axis->count = node->count;
    axis->values = values;
    return true;
}

static const reel_sweep_value *find_value(const reel_sweep_axis *axis, const reel_node *label)
{
    for (size_t i = 0; label && i < axis->count; i++) {
        if (strcmp(axis->values[i].label, label->text) == 0)
            return &axis->values[i];
    }
    return NULL;
}

static bool pin_axis(reel_compiler *compiler, reel_sweep_axis *axis, const reel_node *value, bool labelled)
{
    const reel_sweep_value *found = find_value(axis, value);
    if (!found && labelled) {
        reel_suggestion hint = {.typed = value->text};
        for (size_t i = 0; i < axis->count; i++)
            reel_suggest(&hint, axis->values[i].label);
        reel_report_unknown(compiler->error, value, axis->name, &hint);
        return false;
    }
    const reel_sweep_value only = found ? *found : plain_value(compiler->arena, axis->name, value);
    axis->values = reel_arena_copy(compiler->arena, &only, sizeof only);
    axis->count = 1;
    return true;
}

bool reel_sweep_read(reel_arena *arena, const reel_node *document, const reel_node *fixed, reel_sweep *sweep,
                     GError **error)
{
    const reel_node *node = reel_node_get(document, "sweep");
    *sweep = (reel_sweep){.combinations = 1};
    if (node && node->kind != REEL_MAP)
        return !node->mistaken &&
               reel_fail_at(error, node->pos, "'sweep' takes a mapping; write it like {k: [0.01, 0.02]}");
    reel_compiler compiler = {arena, error, reel_vars_over(arena, reel_node_get(document, "vars"), fixed)};
    reel_sweep_axis *axes = reel_arena_array(arena, reel_sweep_axis, node ? node->count : 0);
    size_t values = 0;
    bool sound = true;
    for (size_t i = 0; node && i < node->count; i++) {
        const reel_entry *entry = &node->entries[i];
        if (entry->value->kind == REEL_NULL)
            continue;
        reel_sweep_axis *axis = &axes[sweep->count++];
        axis->name = entry->key->text;
        const reel_node *pinned = reel_node_get(fixed, axis->name);
        const bool read = !reel_error_is_full(*error) && read_axis(&compiler, entry->value, axis);
        values += axis->count;
        if (values > 2 * (size_t)REEL_MAX_JOBS)
            return reel_refuse_at(error, node->pos,
                                  "this sweep is past the limit of 100,000 jobs; make it smaller");
        if (!read)
            pin_axis(&compiler, axis, reel_node_mistaken(arena, entry->value->pos), false);
        if (!read || (pinned && !pin_axis(&compiler, axis, pinned, reel_sweep_is_labelled(entry->value))))
            sound = false;
        sweep->combinations = MIN(sweep->combinations * axis->count, (size_t)REEL_MAX_JOBS + 1);
    }
    sweep->axes = axes;
    sweep->work = values + compiler.work;
    return sound;
}

const reel_sweep_value *reel_sweep_pick(const reel_sweep *sweep, size_t combination, size_t axis)
{
    for (size_t later = sweep->count - 1; later > axis; later--)
        combination /= sweep->axes[later].count;
    return &sweep->axes[axis].values[combination % sweep->axes[axis].count];
}

const reel_node *reel_sweep_vars(reel_arena *arena, const reel_sweep *sweep, size_t combination)
{
    const reel_node *vars = NULL;
    for (size_t axis = 0; axis < sweep->count; axis++)
        vars = reel_vars_over(arena, vars, reel_sweep_pick(sweep, combination, axis)->vars);
    return vars;
}

const reel_node *reel_sweep_complete(reel_arena *arena, const reel_sweep *sweep, const reel_node *vars,
                                     const reel_node *fixed)
{
    for (const reel_sweep_axis *axis = sweep->axes; axis < sweep->axes + sweep->count; axis++) {
        const reel_sweep_value *named = find_value(axis, reel_node_get(vars, axis->name));
        if (reel_node_get(fixed, axis->name))
            vars = reel_vars_over(arena, vars, axis->values->vars);
        else
            vars = reel_vars_over(arena, (named ? named : axis->values)->vars, vars);
    }
    return vars;
}
