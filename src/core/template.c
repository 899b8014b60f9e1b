#include "core/template.h"

#include <math.h>
#include <string.h>

#include "core/limits.h"
#include "core/number.h"

typedef struct number_format {
    int decimals;
    bool trims, signs, percent;
} number_format;

typedef struct reel_template_part {
    const char *before;
    bool has_value;
    reel_formula value;
    number_format format;
} part;

bool reel_text_check_length(size_t bytes, reel_pos pos, GError **error)
{
    return bytes <= REEL_MAX_TEXT_BYTES ||
           reel_fail_at(error, pos, "this text is over the limit of 20,000 bytes; shorten it");
}

bool reel_text_check(const reel_node *node, GError **error)
{
    if (node->kind == REEL_NULL)
        return reel_fail_at(error, node->pos, "this is empty; write a text");
    if (node->kind != REEL_SCALAR)
        return reel_fail_at(error, node->pos,
                            "this should be one text, not a %s; give only one, or put it in quotes",
                            node->kind == REEL_MAP ? "mapping" : "list");
    if (node->mistaken || !reel_text_check_length(node->bytes, node->pos, error))
        return false;
    const char *written = node->cut_short ? reel_text_at(node->pos) : NULL;
    if (!written)
        return true;
    g_autofree char *line = reel_line_quoting(node->pos, reel_value_length(written, false));
    return reel_fail_at(error, node->pos, "' #' starts a comment, which cuts this text short; write: %s",
                        line);
}

static void append_value(GString *text, double value, number_format format)
{
    const size_t start = text->len;
    reel_append_fixed(text, format.percent ? value * 100 : value, format.decimals);
    if (format.trims) {
        while (text->str[text->len - 1] == '0')
            g_string_truncate(text, text->len - 1);
        g_string_truncate(text, text->len - (text->str[text->len - 1] == '.'));
    }
    if (format.signs && text->str[start] != '-')
        g_string_insert_c(text, (gssize)start, '+');
    if (format.percent)
        g_string_append_c(text, '%');
}

static bool parse_format(const char *spec, number_format *format)
{
    *format = (number_format){.signs = *spec == '+'};
    spec += format->signs;
    if (spec[0] == '.' && g_ascii_isdigit(spec[1])) {
        format->decimals = spec[1] - '0';
        spec += 2;
    }
    format->percent = *spec == '%';
    return *spec && strchr("fd%", *spec) && !spec[1];
}

static bool append_variable(reel_compiler *compiler, const char *name, reel_pos pos, GString *text, int depth)
{
    const reel_node *value = reel_variable(compiler->vars, name, pos, compiler->error);
    if (!value)
        return false;
    if (depth > REEL_MAX_DEPTH)
        return reel_fail_at(compiler->error, pos, "$%s refers to itself; break the cycle", name);
    if (value->kind == REEL_SCALAR && value->has_vars)
        return reel_spend(compiler, 1, value->bytes, pos) &&
               append_variable(compiler, value->text + 1, pos, text, depth + 1);
    if (value->kind == REEL_LIST || value->kind == REEL_MAP)
        reel_node_print(value, text);
    else if (value->kind == REEL_SCALAR && !reel_text_check(value, compiler->error))
        return false;
    else
        g_string_append(text, value->text);
    return reel_spend(compiler, 1, value->bytes + value->weight, pos) &&
           reel_text_check_length(text->len, pos, compiler->error);
}

const char *reel_replace_variables(reel_compiler *compiler, const char *text, reel_pos pos)
{
    for (int depth = 0; strchr(text, '$'); depth++) {
        g_autoptr(GString) replaced = g_string_new(NULL);
        for (const char *at = text; *at; at++) {
            if (*at != '$') {
                g_string_append_c(replaced, *at);
                continue;
            }
            g_autofree char *name = g_strndup(at + 1, reel_identifier_length(at + 1));
            const size_t start = replaced->len;
            if (!append_variable(compiler, name, pos, replaced, depth))
                return NULL;
            // A sum must stay one value inside a larger formula.
            if (strpbrk(replaced->str + start, "+*/") || strstr(replaced->str + start, " - ")) {
                g_string_insert_c(replaced, (gssize)start, '(');
                g_string_append_c(replaced, ')');
            }
            at += strlen(name);
        }
        if (!reel_spend(compiler, 0, replaced->len, pos))
            return NULL;
        text = reel_arena_text(compiler->arena, replaced->str, replaced->len);
    }
    return text;
}

// Reads what is between a pair of braces: into `literal` if it is fixed, else into `live`.
static bool compile_hole(reel_compiler *compiler, char *hole, reel_pos pos, GString *literal, part *live)
{
    if (hole[0] == '$' && !hole[1 + reel_identifier_length(hole + 1)])
        return append_variable(compiler, hole + 1, pos, literal, 0);
    char *spec = strchr(hole, ':');
    live->format = (number_format){.decimals = 2, .trims = true};
    if (spec) {
        *spec++ = '\0';
        if (!parse_format(spec, &live->format))
            return reel_fail_at(compiler->error, pos,
                                "'%.20s' is not a number format; use .1f, +.2f, d or .0%%, or {{ for a brace",
                                spec);
    }
    if (!reel_formula_compile(compiler, hole, pos, &live->value))
        return false;
    live->has_value = live->value.program != NULL;
    if (!live->has_value)
        append_value(literal, live->value.constant, live->format);
    return true;
}

bool reel_template_compile(reel_compiler *compiler, const reel_node *node, reel_template *template)
{
    if (!reel_text_check(node, compiler->error))
        return false;
    g_autoptr(GArray) parts = g_array_new(false, false, sizeof(part));
    g_autoptr(GString) sample = g_string_new(NULL);
    size_t literal_start = 0;
    reel_pos pos = reel_node_text_pos(node);
    const char *counted = node->text;
    for (const char *at = node->text; *at; at++) {
        if (*at != '{' || at[1] == '{') {
            g_string_append_c(sample, *at);
            at += (*at == '{' || *at == '}') && at[1] == *at;
            continue;
        }
        pos.column += pos.column ? (int)g_utf8_strlen(counted, at + 1 - counted) : 0;
        counted = at + 1;
        const char *end = strchr(at, '}');
        if (!end)
            return reel_fail_at(compiler->error, pos,
                                "this '{' is never closed; add '}', or write {{ for a brace");
        g_autofree char *hole = g_strndup(at + 1, (size_t)(end - at - 1));
        part live = {0};
        compiler->place++;
        if (!compile_hole(compiler, hole, pos, sample, &live) ||
            !reel_text_check_length(sample->len, pos, compiler->error))
            return false;
        if (live.has_value) {
            live.before =
                reel_arena_text(compiler->arena, sample->str + literal_start, sample->len - literal_start);
            g_array_append_val(parts, live);
            append_value(sample, 0, live.format);
            literal_start = sample->len;
        }
        at = end;
    }
    template->text = reel_arena_text(compiler->arena, sample->str, sample->len);
    if (parts->len) {
        const part last = {.before = template->text + literal_start};
        g_array_append_val(parts, last);
    }
    template->pos = node->pos;
    template->count = parts->len;
    template->parts = reel_arena_copy(compiler->arena, parts->data, parts->len * sizeof(part));
    return true;
}

const char *reel_template_eval(const reel_template *template, const reel_scope *scope, GString *buffer)
{
    if (template->count == 0)
        return template->text;
    g_string_truncate(buffer, 0);
    for (const part *next = template->parts; next < template->parts + template->count; next++) {
        g_string_append(buffer, next->before);
        const double value = reel_eval(&next->value, scope);
        if (!isfinite(value))
            return NULL;
        if (next->has_value)
            append_value(buffer, value, next->format);
    }
    return buffer->str;
}
