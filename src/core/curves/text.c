#include "core/curves/text.h"

#include <string.h>

enum { DEEPEST = 32 };

static const char openers[] = "({[", closers[] = ")}]", quotes[] = "\"'`";

static bool is_one_of(char letter, const char *set)
{
    return letter && strchr(set, letter);
}

reel_pos reel_curve_pos(reel_curve_text *text, const char *at)
{
    const ptrdiff_t offset = at - text->code;
    if (text->pos.column)
        text->pos.column +=
            (int)g_utf8_pointer_to_offset(text->original + text->offset, text->original + offset);
    text->offset = offset;
    return text->pos;
}

static size_t comment_length(const char *at)
{
    if (at[0] != '/' || (at[1] != '/' && at[1] != '*'))
        return 0;
    if (at[1] == '/')
        return strcspn(at, "\n");
    const char *end = at + 2;
    while (*end && !(end[0] == '*' && end[1] == '/'))
        end++;
    return (size_t)(end - at) + (*end ? 2 : 0);
}

static char closer_of(char opener)
{
    return closers[strcspn(openers, (char[]){opener, 0})];
}

bool reel_curve_text_prepare(reel_curve_text *text)
{
    const char *open[DEEPEST];
    size_t depth = 0;
    for (char *at = text->code; *at; at++) {
        memset(at, ' ', comment_length(at));
        if (is_one_of(*at, openers)) {
            if (depth == DEEPEST)
                return reel_curve_fail(text, at, "this curve nests past the limit of %d; simplify it",
                                       DEEPEST);
            open[depth++] = at;
        } else if (is_one_of(*at, closers)) {
            if (depth == 0)
                return reel_curve_fail(text, at, "this '%c' closes nothing; remove it", *at);
            const char expected = closer_of(*open[--depth]);
            if (*at != expected)
                return reel_curve_fail(text, at, "unexpected '%c'; write '%c' here", *at, expected);
        }
    }
    return depth == 0 || reel_curve_fail(text, open[depth - 1], "this '%c' is never closed; add '%c'",
                                         *open[depth - 1], closer_of(*open[depth - 1]));
}

static reel_span strip_spaces(reel_span span)
{
    while (span.start < span.end && g_ascii_isspace(*span.start))
        span.start++;
    while (span.start < span.end && g_ascii_isspace(span.end[-1]))
        span.end--;
    return span;
}

reel_span reel_span_trim(reel_span span)
{
    span = strip_spaces(span);
    if (span.end - span.start < 2 || !is_one_of(*span.start, quotes))
        return span;
    const bool quoted =
        memchr(span.start + 1, *span.start, (size_t)(span.end - span.start - 1)) == span.end - 1;
    return quoted ? strip_spaces((reel_span){span.start + 1, span.end - 1}) : span;
}

bool reel_span_is(reel_span span, const char *name)
{
    if (!name)
        return false;
    for (const char *at = span.start; at < span.end; at++) {
        if (at > span.start && at + 1 < span.end && is_one_of(*at, "-_"))
            continue;
        name += *name == '-';
        if (g_ascii_tolower(*at) != g_ascii_tolower(*name++))
            return false;
    }
    return !*name;
}

reel_span reel_span_last_part(reel_span name)
{
    const char *start = name.end;
    while (start > name.start && start[-1] != '.')
        start--;
    return (reel_span){start, name.end};
}

static void skip_to(reel_span *rest, const char *at)
{
    *rest = strip_spaces((reel_span){at, rest->end});
}

static const char *find_outside_brackets(reel_span span, const char *wanted)
{
    int depth = 0;
    const char *at = span.start;
    for (; at < span.end && !(depth == 0 && is_one_of(*at, wanted)); at++)
        depth += is_one_of(*at, openers) - is_one_of(*at, closers);
    return at;
}

reel_span reel_span_take_until(reel_span *rest, const char *separators)
{
    const reel_span piece = {rest->start, find_outside_brackets(*rest, separators)};
    skip_to(rest, piece.end + (piece.end < rest->end));
    return reel_span_trim(piece);
}

reel_span reel_span_take_name(reel_span *rest)
{
    for (;;) {
        const char *at = rest->start;
        while (at < rest->end && *at == '.')
            at++;
        if (at == rest->end || !g_ascii_isalpha(*at))
            return (reel_span){rest->start, rest->start};
        while (at < rest->end && (g_ascii_isalnum(*at) || is_one_of(*at, "._-")))
            at++;
        const reel_span name = {rest->start, at};
        skip_to(rest, at);
        if (!reel_span_is(name, "const") && !reel_span_is(name, "new"))
            return name;
    }
}

reel_span reel_span_take_key(reel_span *rest)
{
    const char *mark = find_outside_brackets(*rest, ":=");
    reel_span before = reel_span_trim((reel_span){rest->start, mark});
    const reel_span key = reel_span_take_name(&before);
    if (mark == rest->end || reel_span_is_empty(key) || !reel_span_is_empty(before))
        return (reel_span){rest->start, rest->start};
    *rest = reel_span_trim((reel_span){mark + 1, rest->end});
    return key;
}

reel_span reel_span_take_brackets(reel_span *rest)
{
    if (reel_span_is_empty(*rest) || !is_one_of(*rest->start, openers))
        return (reel_span){0};
    rest->start++;
    return reel_span_take_until(rest, closers);
}

bool reel_curve_number(reel_curve_text *text, reel_span span, double *value)
{
    if (reel_span_is_empty(span))
        return reel_curve_fail(text, span.start, "a number is missing; write one here");
    g_autofree char *formula = g_strndup(span.start, (size_t)(span.end - span.start));
    for (char *at = formula + 1; *at; at++) {
        if (is_one_of(*at, "fF") && g_ascii_isdigit(at[-1]) && !g_ascii_isalnum(at[1]))
            *at = ' ';
    }
    return reel_formula_fix(text->compiler, formula, reel_curve_pos(text, span.start), value);
}

static bool read_dart_duration(reel_curve_text *text, reel_span list, double *seconds)
{
    *seconds = 0;
    do {
        reel_span part = reel_span_take_until(&list, ",");
        const reel_span unit = reel_span_take_key(&part);
        const double per_second = reel_span_is(unit, "seconds")        ? 1
                                  : reel_span_is(unit, "milliseconds") ? 1e3
                                  : reel_span_is(unit, "microseconds") ? 1e6
                                                                       : 0;
        double count = 0;
        if (per_second == 0)
            return reel_curve_fail(text, unit.start,
                                   "this Duration has no known unit; write Duration(milliseconds: 500)");
        if (!reel_curve_number(text, part, &count))
            return false;
        *seconds += count / per_second;
    } while (!reel_span_is_empty(list));
    return true;
}

static bool drop_unit(reel_span *span, const char *unit)
{
    const ptrdiff_t length = (ptrdiff_t)strlen(unit);
    if (span->end - span->start <= length ||
        g_ascii_strncasecmp(span->end - length, unit, (size_t)length) != 0 ||
        g_ascii_isalpha(span->end[-length - 1]))
        return false;
    span->end -= length;
    return true;
}

bool reel_curve_seconds(reel_curve_text *text, reel_span span, bool needs_unit, double *seconds)
{
    reel_span rest = span;
    if (reel_span_is(reel_span_take_name(&rest), "Duration")) {
        const reel_span list = reel_span_take_brackets(&rest);
        if (list.start && reel_span_is_empty(rest))
            return read_dart_duration(text, list, seconds);
    }
    const bool in_ms = drop_unit(&span, "ms");
    if (!in_ms && !drop_unit(&span, "s") && needs_unit)
        return reel_curve_fail(text, span.start,
                               "'%.*s' is not a duration; write one with its unit, as in 400ms or 1.2s",
                               REEL_SPAN_ARGS(span));
    if (!reel_curve_number(text, span, seconds))
        return false;
    *seconds /= in_ms ? 1000 : 1;
    return true;
}
