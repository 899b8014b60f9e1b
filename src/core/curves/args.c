// Reads an argument list against a family's table.
#include <math.h>

#include "core/curves/family.h"
#include "core/suggest.h"

typedef struct reader {
    const reel_curve_family *family;
    reel_curve_args *args;
    size_t positional; ///< How many have been read without a name.
    bool has_values;
    const char *way_chosen_by;
} reader;

const reel_curve_preset *reel_curve_find_preset(const reel_curve_preset *presets, reel_span name)
{
    for (; presets && presets->name; presets++) {
        if (reel_span_is(name, presets->name))
            return presets;
    }
    return NULL;
}

static const reel_curve_param *find_param(const reel_curve_family *family, reel_span key)
{
    for (const reel_curve_param *param = family->params; param && param->name; param++) {
        if (reel_span_is(key, param->name) || reel_span_is(key, param->alias))
            return param;
    }
    return NULL;
}

static void apply_preset(reel_curve_args *args, const reel_curve_preset *preset)
{
    for (size_t i = 0; i < G_N_ELEMENTS(preset->values); i++) {
        if (preset->values[i] != 0)
            args->value[i] = preset->values[i];
    }
}

// A library would pick one way and ignore the rest, so the clip would not show what was typed.
static bool narrow_ways(reader *r, unsigned ways, const char *name, const char *at)
{
    if (!ways)
        return true;
    if (!(r->args->ways & ways))
        return reel_curve_fail(
            r->args->text, at,
            "'%s' does not go with '%s' in %s(), where one would be ignored; remove one of them", name,
            r->way_chosen_by, r->family->name);
    if (r->args->ways & ~ways)
        r->way_chosen_by = name;
    r->args->ways &= ways;
    return true;
}

static bool fail_unknown_key(const reader *r, reel_span key)
{
    g_autofree char *typed = g_strdup_printf("%.*s", REEL_SPAN_ARGS(key));
    reel_suggestion hint = {.typed = typed};
    for (const reel_curve_param *param = r->family->params; param->name; param++) {
        if (param->kind != REEL_PARAM_REFUSED && param->kind != REEL_PARAM_NESTED)
            reel_suggest(&hint, param->name);
    }
    g_autoptr(GString) owners = g_string_new(NULL);
    for (const reel_curve_family *const *other = reel_curve_families; *other; other++) {
        const reel_curve_param *param = find_param(*other, key);
        if (param && param->kind != REEL_PARAM_REFUSED)
            g_string_append_printf(owners, "%s%s()", owners->len ? ", " : ", which belongs to ",
                                   (*other)->name);
    }
    return reel_curve_fail(r->args->text, key.start, "%s() has no argument '%s'%s; %s", r->family->name,
                           typed, owners->str, reel_suggestion_text(&hint));
}

static bool read_constant(reel_curve_text *text, const reel_curve_param *param, reel_span span, double *value)
{
    const reel_span name = reel_span_last_part(span);
    g_autofree char *typed = g_strdup_printf("%.*s", REEL_SPAN_ARGS(name));
    reel_suggestion hint = {.typed = typed};
    for (const reel_curve_constant *constant = param->constants; constant->name; constant++) {
        if (reel_span_is(name, constant->name)) {
            *value = constant->value;
            return true;
        }
        reel_suggest(&hint, constant->name);
    }
    return reel_curve_fail(text, span.start, "'%s' cannot be '%.*s'; %s", param->name, REEL_SPAN_ARGS(span),
                           reel_suggestion_text(&hint));
}

static bool read_value(reel_curve_text *text, const reel_curve_param *param, reel_span span, double *value)
{
    reel_span after_name = span;
    reel_span_take_name(&after_name);
    if (param->kind == REEL_PARAM_WORD || (param->constants && reel_span_is_empty(after_name)))
        return read_constant(text, param, span, value);

    const bool timed = param->kind == REEL_PARAM_SECONDS;
    if (!(timed ? reel_curve_seconds(text, span, false, value) : reel_curve_number(text, span, value)))
        return false;
    if (*value >= param->min && *value <= param->max)
        return true;
    char min[G_ASCII_DTOSTR_BUF_SIZE], max[G_ASCII_DTOSTR_BUF_SIZE];
    return reel_curve_fail(text, span.start, "'%s' cannot be %.*s; give it %s to %s%s", param->name,
                           REEL_SPAN_ARGS(span), g_ascii_formatd(min, sizeof min, "%g", param->min),
                           g_ascii_formatd(max, sizeof max, "%g", param->max),
                           timed ? " seconds, or write milliseconds as in 500ms" : "");
}

static bool read_list(reader *r, reel_span list);

static bool read_param(reader *r, const reel_curve_param *param, const char *at, reel_span value)
{
    reel_curve_args *args = r->args;
    const ptrdiff_t index = param - r->family->params;
    if (param->kind == REEL_PARAM_REFUSED)
        return reel_curve_fail(args->text, at, "%s() takes no '%s' here; %s", r->family->name, param->name,
                               param->doc);
    if (args->given[index])
        return reel_curve_fail(args->text, at, "'%s' is given twice; remove one", param->name);
    if (reel_span_is_empty(value))
        return reel_curve_fail(args->text, at, "'%s' has no value; give it one", param->name);
    args->given[index] = at;
    if (param->kind == REEL_PARAM_NESTED)
        return read_list(r, value);
    r->has_values = r->has_values || param->kind != REEL_PARAM_WORD;
    return narrow_ways(r, param->ways, param->name, at) &&
           read_value(args->text, param, value, &args->value[index]);
}

// A preset or a constructor, such as `config.wobbly` or `.spring(duration: 0.4)`.
static bool read_preset(reader *r, reel_span name, reel_span rest)
{
    reel_curve_text *text = r->args->text;
    const reel_span last = reel_span_last_part(name);
    const reel_curve_preset *preset = reel_curve_find_preset(r->family->presets, last);
    if (!preset) {
        g_autofree char *typed = g_strdup_printf("%.*s", REEL_SPAN_ARGS(last));
        reel_suggestion hint = {.typed = typed};
        for (preset = r->family->presets; preset->name; preset++)
            reel_suggest(&hint, preset->name);
        return reel_curve_fail(text, name.start, "%s() has no preset '%s'; %s", r->family->name, typed,
                               reel_suggestion_text(&hint));
    }
    if (r->has_values)
        return reel_curve_fail(text, name.start, "'%s' would replace what is before it; put one preset first",
                               preset->name);
    if (!narrow_ways(r, preset->ways, preset->name, name.start))
        return false;
    apply_preset(r->args, preset);
    r->has_values = preset->ways != 0;
    const reel_span list = reel_span_take_brackets(&rest);
    if (!reel_span_is_empty(rest))
        return reel_curve_fail(text, rest.start, "unexpected '%.*s' after '%s'; remove it",
                               REEL_SPAN_ARGS(rest), preset->name);
    return read_list(r, list);
}

static bool read_argument(reader *r, reel_span argument)
{
    const reel_curve_family *family = r->family;
    reel_curve_text *text = r->args->text;
    if (reel_span_is_empty(argument))
        return reel_curve_fail(text, argument.start,
                               "an argument is missing; write one, or remove the comma");

    reel_span rest = argument;
    const reel_span key = reel_span_take_key(&rest);
    if (!reel_span_is_empty(key)) {
        const reel_curve_param *param = find_param(family, key);
        return param ? read_param(r, param, key.start, rest) : fail_unknown_key(r, key);
    }
    const reel_span inner = reel_span_take_brackets(&rest);
    if (inner.start && reel_span_is_empty(rest))
        return read_list(r, inner);
    if (r->positional < family->positional)
        return read_param(r, &family->params[r->positional++], argument.start, argument);

    rest = argument;
    const reel_span name = reel_span_take_name(&rest);
    if (family->presets && !reel_span_is_empty(name) && !find_param(family, name))
        return read_preset(r, name, rest);
    return reel_curve_fail(text, argument.start, "'%.*s' %s; write it like %s", REEL_SPAN_ARGS(argument),
                           family->positional ? "is one argument too many" : "is not 'name: value'",
                           family->example);
}

static bool read_list(reader *r, reel_span list)
{
    while (!reel_span_is_empty(list)) {
        if (!read_argument(r, reel_span_take_until(&list, ",")))
            return false;
    }
    return true;
}

bool reel_curve_read_args(const reel_curve_family *family, const reel_curve_preset *keyword,
                          reel_curve_args *args)
{
    args->ways = ~0U;
    for (size_t i = 0; family->params && family->params[i].name; i++)
        args->value[i] = family->params[i].initial;
    if (keyword) {
        for (size_t i = 0; i < G_N_ELEMENTS(keyword->values); i++)
            args->value[i] = keyword->values[i];
        return true;
    }
    if (!family->params)
        return true;
    if (!read_list(&(reader){.family = family, .args = args}, args->list))
        return false;
    for (size_t i = 0; i < family->positional; i++) {
        if (isnan(args->value[i]))
            return reel_curve_fail(args->text, args->name.start, "%s() lacks its '%s'; write it like %s",
                                   family->name, family->params[i].name, family->example);
    }
    return true;
}
