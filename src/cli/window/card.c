#include "window/card.h"

#include <math.h>

enum {
    SHEET_FONT_SIZE = 14,
    SHEET_MOST_LINES = 24,
    QUOTE_COLUMNS = 130,
    SHORT_HINT_FROM = 300,
    HINT_FROM = 420,
    TRACK_Y = 12
};

static const double letter_width = 0.6 * SHEET_FONT_SIZE;

// A line has round ends, so one of no length is a dot.
static void append_line(GString *json, const char *from, const char *to, int y, int width, const char *color)
{
    g_string_append_printf(json,
                           "{\"line\": {\"from\": [\"%s\", %d], \"to\": [\"%s + 0.01\", %d], \"width\": %d,"
                           " \"color\": \"%s\"}},",
                           from, y, to, y, width, color);
}

static void append_label(GString *json, const char *text, const char *anchor, int x, int y, const char *color)
{
    g_string_append_printf(json,
                           "{\"text\": {\"text\": \"%s\", \"anchor\": \"%s\", \"at\": [%d, %d], \"size\": 13,"
                           " \"wrap\": 1000, \"color\": \"%s\"}},",
                           text, anchor, x, y, color);
}

char *bar_preset(const bar *b, double width)
{
    const bool has_track = b->duration > 0;
    const int middle = has_track ? 30 : BAR_HEIGHT / 2;
    GString *json = g_string_new(NULL);
    g_string_printf(json,
                    "{\"duration\": 1, \"tick_rate\": %.17g, \"vars\": {\"margin\": %d, \"length\": %.17g},"
                    " \"canvas\": {\"size\": [%.17g, %d], \"background\": \"#1f2430\"}, \"show\": [",
                    b->tick_rate, BAR_MARGIN, b->duration, width, BAR_HEIGHT);
    if (has_track) {
        const char *now = "lerp($margin, width - $margin, time / $length)";
        append_line(json, "$margin", "width - $margin", TRACK_Y, 4, "#454c5e");
        append_line(json, "$margin", now, TRACK_Y, 4, "#ff6699");
        append_line(json, now, now, TRACK_Y, 12, "#f2f4f8");
    } else {
        append_line(json, "$margin + 6", "$margin + 6", middle, 12, "#ff4d4f");
    }
    append_label(json, b->status, "left", BAR_MARGIN + (has_track ? 0 : 20), middle, "#f2f4f8");
    if (width >= SHORT_HINT_FROM)
        append_label(json, width >= HINT_FROM ? b->hint : b->short_hint, "right", (int)width - BAR_MARGIN,
                     middle, "#a3abbd");
    return g_string_free(g_string_append(g_string_truncate(json, json->len - 1), "]}"), false);
}

// Where a line that starts at `line` ends: at its newline, else after the last space that fits.
static const char *line_end(const char *line, int columns)
{
    const char *at = line, *after_space = NULL;
    for (; *at && *at != '\n' && columns > 0; at = g_utf8_next_char(at)) {
        columns -= g_unichar_iswide(g_utf8_get_char(at)) ? 2 : 1;
        after_space = *at == ' ' ? at + 1 : after_space;
    }
    return *at && *at != '\n' && after_space ? after_space : at;
}

static void append_wrapped(GString *json, const char *text, int columns)
{
    for (int lines = 0; *text && lines < SHEET_MOST_LINES; lines++) {
        // A quoted line and its caret are indented, and must stay lined up; the card shrinks to fit them.
        const int room = *text == ' ' ? MAX(columns, QUOTE_COLUMNS) : columns;
        for (const char *end = line_end(text, room); text < end; text++) {
            if (*text == '"' || *text == '\\')
                g_string_append_c(json, '\\');
            g_string_append_c(json, g_ascii_iscntrl(*text) ? ' ' : *text);
        }
        text += *text == '\n';
        g_string_append(json, "\\n");
    }
    g_string_append(json, *text ? "... and more, in the terminal" : "");
}

char *sheet_preset(const sheet *s, double width, double height)
{
    g_autofree char *text = g_utf8_make_valid(s->text, -1);
    GString *json = g_string_new(NULL);
    g_string_printf(
        json,
        "{\"duration\": 1, \"canvas\": {\"size\": [%.17g, %.17g], \"background\": \"#1f243059\"},"
        " \"show\": [{\"code\": {\"size\": %d, \"anchor\": \"%s\", \"color\": \"%s\", \"text\": \"",
        width, height, SHEET_FONT_SIZE, s->is_error ? "top" : "center", s->is_error ? "#b3202c" : "#1f2430");
    append_wrapped(json, text, (int)fmax(44, 0.85 * width / letter_width));
    return g_string_free(g_string_append(json, "\"}}]}"), false);
}
