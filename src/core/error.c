#include "core/error.h"

#include <string.h>

// Panels and aliases compile one line many times, so repeats count too, though they are not listed.
enum { MOST_REPORTS = 2000 };

static const char list_ending[] = "\n(the list stops here)";

typedef struct ReelMistakesPrivate {
    int reports;
} ReelMistakesPrivate;

static void reel_mistakes_private_init(ReelMistakesPrivate *tally)
{
    tally->reports = 0;
}

static void reel_mistakes_private_copy(const ReelMistakesPrivate *from, ReelMistakesPrivate *to)
{
    *to = *from;
}

static void reel_mistakes_private_clear(ReelMistakesPrivate *tally G_GNUC_UNUSED)
{
}

GQuark reel_mistakes_quark(void);
G_DEFINE_EXTENDED_ERROR(ReelMistakes, reel_mistakes)

bool reel_error_is_full(const GError *error)
{
    return error && reel_mistakes_get_private(error)->reports >= MOST_REPORTS;
}

void reel_error_close(GError **error)
{
    if (error && *error)
        reel_mistakes_get_private(*error)->reports = MOST_REPORTS;
}

static void add_message(GError **error, reel_status status, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    if (!*error) {
        *error = g_error_new_literal(reel_mistakes_quark(), (int)status, valid);
        return;
    }
    reel_mistakes_get_private(*error)->reports++;
    if (strstr((*error)->message, valid))
        return;
    g_autofree char *earlier = (*error)->message;
    const bool fits =
        strlen(earlier) + strlen(valid) + sizeof list_ending < G_SIZEOF_MEMBER(reel_error, message);
    (*error)->message = g_strconcat(earlier, fits ? "\n" : list_ending, fits ? valid : "", NULL);
    if (!fits)
        reel_error_close(error);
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
    reel_append_excerpt(message, pos);
    add_message(error, REEL_BAD_INPUT, message->str);
}
