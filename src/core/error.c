#include "core/error.h"

#include <string.h>

enum { FULL_MESSAGE_BYTES = 12000, QUOTED_BEFORE = 70, QUOTED_LENGTH = 110 };

bool reel_error_is_full(const GError *error)
{
    return error && strlen(error->message) > FULL_MESSAGE_BYTES;
}

static void add_message(GError **error, reel_status status, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    if (!*error) {
        *error = g_error_new_literal(g_quark_from_static_string("springreel"), (int)status, valid);
        return;
    }
    // Panels and copies compile the same line many times.
    if (strstr((*error)->message, valid))
        return;
    g_autofree char *earlier = (*error)->message;
    (*error)->message = g_strconcat(earlier, "\n", valid, NULL);
    if (reel_error_is_full(*error)) {
        g_autofree char *listed = (*error)->message;
        (*error)->message = g_strdup_printf("%.*s\n(the list stops here)", FULL_MESSAGE_BYTES, listed);
    }
}

void reel_report(GError **error, reel_status status, const char *format, ...)
{
    if (!error || reel_error_is_full(*error))
        return;
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    add_message(error, status, text);
}

static char *source_line(reel_pos pos)
{
    const char *start = pos.source && pos.line > 0 ? pos.source->text : NULL;
    for (int line = 1; start && line < pos.line; line++) {
        start = strchr(start, '\n');
        start = start ? start + 1 : NULL;
    }
    if (!start)
        return NULL;
    if (g_str_has_prefix(start, "\xEF\xBB\xBF"))
        start += 3;
    return g_utf8_make_valid(start, (gssize)strcspn(start, "\r\n"));
}

char *reel_line_with(reel_pos pos, size_t length, const char *replacement)
{
    g_autofree char *line = source_line(pos);
    if (!line || pos.column < 1 || strlen(line) > 2 * (size_t)QUOTED_LENGTH)
        return g_strdup_printf("%.200s", replacement);
    const char *at = g_utf8_offset_to_pointer(line, MIN(pos.column - 1, g_utf8_strlen(line, -1)));
    return g_strstrip(
        g_strdup_printf("%.*s%s%s", (int)(at - line), line, replacement, at + strnlen(at, length)));
}

static void quote_line(GString *message, reel_pos pos)
{
    g_autofree char *line = source_line(pos);
    if (!line)
        return;
    g_autoptr(GString) caret = g_string_new(NULL);
    const int first = MAX(1, pos.column - QUOTED_BEFORE);

    g_string_append(message, "\n    ");
    int column = 1;
    for (const char *at = line; *at && column < first + QUOTED_LENGTH; at = g_utf8_next_char(at), column++) {
        const gunichar letter = g_utf8_get_char(at);
        if (column < first)
            continue;
        g_string_append_unichar(message, g_unichar_iscntrl(letter) ? ' ' : letter);
        if (column < pos.column)
            g_string_append(caret, g_unichar_iswide(letter) ? "  " : " ");
    }
    g_string_append_printf(message, "\n    %s^", caret->str);
}

void reel_report_at(GError **error, reel_pos pos, const char *format, ...)
{
    if (!error || reel_error_is_full(*error))
        return;
    g_autoptr(GString) message = g_string_new(NULL);
    if (pos.source) {
        g_string_append(message, pos.source->name);
        if (pos.line > 0)
            g_string_append_printf(message, ":%d", pos.line);
        if (pos.line > 0 && pos.column > 0)
            g_string_append_printf(message, ":%d", pos.column);
        g_string_append(message, ": ");
    }
    va_list args;
    va_start(args, format);
    g_string_append_vprintf(message, format, args);
    va_end(args);
    quote_line(message, pos);
    add_message(error, REEL_BAD_INPUT, message->str);
}
