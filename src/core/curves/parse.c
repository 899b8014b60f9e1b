// A curve's text: a name, perhaps its arguments, and perhaps a duration before or after them.
#include <math.h>
#include <string.h>

#include "core/curves/family.h"
#include "core/limits.h"
#include "core/suggest.h"

static const reel_curve_family *find_family(reel_span name, const reel_curve_preset **keyword)
{
    for (const reel_curve_family *const *family = reel_curve_families; *family; family++) {
        *keyword = reel_curve_find_preset((*family)->keywords, name);
        if (*keyword || reel_span_is(name, (*family)->name))
            return *family;
    }
    return NULL;
}

static bool fail_unknown_name(reel_curve_text *text, reel_span name)
{
    if (reel_span_is_empty(name))
        return reel_curve_fail(text, name.start,
                               "a curve's name is missing; write one such as ease-out, cubic-bezier(...), "
                               "spring(...) or motion(...)");
    g_autofree char *typed = g_strdup_printf("%.*s", REEL_SPAN_ARGS(name));
    reel_suggestion hint = {.typed = typed};
    for (const reel_curve_family *const *entry = reel_curve_families; *entry; entry++) {
        const reel_curve_family *family = *entry;
        if (reel_curve_find_preset(family->presets, reel_span_last_part(name)))
            return reel_curve_fail(text, name.start, "'%s' needs its library's name; put it inside %s(...)",
                                   typed, family->name);
        if (family->name)
            reel_suggest(&hint, family->name);
        for (const reel_curve_preset *keyword = family->keywords; keyword && keyword->name; keyword++)
            reel_suggest(&hint, keyword->name);
    }
    return reel_curve_fail(text, name.start, "unknown curve '%s'; %s", typed, reel_suggestion_text(&hint));
}

static bool read_duration(reel_curve_text *text, reel_span span, reel_curve *curve)
{
    if (reel_span_is_empty(span))
        return true;
    if (!curve->shape)
        return reel_curve_fail(text, span.start,
                               "unexpected '%.*s': only a tween takes a duration, and this curve's arguments "
                               "set its pace; remove it",
                               REEL_SPAN_ARGS(span));
    // CSS reads a second time as a delay.
    reel_span second = span;
    const reel_span first = reel_span_take_until(&second, " \t\r\n");
    if (!isnan(curve->stated_duration))
        second = span;
    else if (reel_span_is_empty(first) || first.end[-1] != 's')
        second.start = second.end;
    if (!reel_span_is_empty(second))
        return reel_curve_fail(
            text, second.start,
            "unexpected '%.*s' after the duration; a delay goes beside 'curve' in the animate step",
            REEL_SPAN_ARGS(second));
    if (!reel_curve_seconds(text, span, true, &curve->duration))
        return false;
    curve->stated_duration = curve->duration;
    return (curve->duration >= 0 && curve->duration <= REEL_MAX_SECONDS) ||
           reel_curve_fail(text, span.start, "a duration cannot be %.*s; give it 0s to %ds",
                           REEL_SPAN_ARGS(span), REEL_MAX_SECONDS);
}

static bool read_curve(reel_curve_text *text, reel_span rest, reel_curve *curve)
{
    reel_span leading = {0};
    if (!reel_span_is_empty(rest) && g_ascii_isdigit(rest.start[*rest.start == '.']))
        leading = reel_span_take_until(&rest, " \t\r\n");

    reel_curve_args args = {.text = text, .arena = text->compiler->arena, .name = reel_span_take_name(&rest)};
    const reel_curve_preset *keyword = NULL;
    const reel_curve_family *family = find_family(args.name, &keyword);
    if (!family)
        return fail_unknown_name(text, args.name);
    if (!keyword)
        args.list = reel_span_take_brackets(&rest);
    else if (*args.name.end == '(')
        return reel_curve_fail(text, args.name.end,
                               "'%s' takes no arguments; write a duration after it, as in %s 400ms",
                               keyword->name, keyword->name);
    return reel_curve_read_args(family, keyword, &args) && family->build(&args, curve) &&
           read_duration(text, leading, curve) && read_duration(text, rest, curve);
}

const reel_curve *reel_curve_parse(reel_compiler *compiler, const char *text, reel_pos pos)
{
    g_autofree char *code = g_strdup(text);
    reel_curve_text source = {.compiler = compiler, .original = text, .code = code, .pos = pos};
    if (!reel_curve_text_prepare(&source))
        return NULL;
    reel_span whole = reel_span_trim((reel_span){code, code + strlen(code)});
    if (!reel_span_is_empty(whole) && (whole.end[-1] == ';' || whole.end[-1] == ','))
        whole = reel_span_trim((reel_span){whole.start, whole.end - 1});

    reel_curve curve = {.duration = INFINITY, .stated_duration = NAN, .launch = NAN};
    return read_curve(&source, whole, &curve) ? reel_arena_copy(compiler->arena, &curve, sizeof curve) : NULL;
}
