#include "core/source.h"

#include <string.h>

enum { LANDMARK_BYTES = 2048, SHOWN_BEFORE = 70, SHOWN_LENGTH = 110, LONGEST_CORRECTION = 220 };

static bool is_continuation(char byte)
{
    return (byte & 0xC0) == 0x80;
}

static bool is_line_end(char byte)
{
    return byte == '\0' || byte == '\r' || byte == '\n';
}

reel_pos reel_pos_after(reel_pos pos, const char *at, size_t bytes)
{
    for (const char *end = at + bytes; at < end; at++) {
        const bool breaks = *at == '\n' || (*at == '\r' && at[1] != '\n');
        pos.line += breaks;
        pos.column = breaks ? 1 : pos.column + !is_continuation(at[1]);
    }
    return pos;
}

void reel_source_index(reel_source *source, reel_arena *arena)
{
    GArray *landmarks = g_array_new(false, false, sizeof(reel_pos));
    reel_pos pos = {source, 1, 1};
    const size_t size = strlen(source->text);
    for (size_t done = 0; done + LANDMARK_BYTES < size; done += LANDMARK_BYTES) {
        pos = reel_pos_after(pos, source->text + done, LANDMARK_BYTES);
        g_array_append_val(landmarks, pos);
    }
    source->landmarks = reel_arena_adopt(arena, landmarks, (GDestroyNotify)g_array_unref);
}

static bool comes_before(reel_pos a, reel_pos b)
{
    return a.line < b.line || (a.line == b.line && a.column < b.column);
}

const char *reel_text_at(reel_pos pos)
{
    const char *at = pos.source && pos.line > 0 ? pos.source->text : NULL;
    if (!at)
        return NULL;
    const GArray *landmarks = pos.source->landmarks;
    reel_pos here = {pos.source, 1, 1};
    for (guint i = 0; landmarks && i < landmarks->len; i++, at += LANDMARK_BYTES) {
        if (!comes_before(g_array_index(landmarks, reel_pos, i), pos))
            break;
        here = g_array_index(landmarks, reel_pos, i);
    }
    while (*at && comes_before(here, pos) && !(here.line == pos.line && is_line_end(*at)))
        here = reel_pos_after(here, at++, 1);
    return here.line == pos.line ? at : NULL;
}

// At most `most` characters, from `pos` to the end of its line.
static char *rest_of_line(reel_pos pos, int most)
{
    const char *start = reel_text_at(pos), *end = start;
    while (end && !is_line_end(*end) && most > 0)
        most -= !is_continuation(*++end);
    return start ? g_utf8_make_valid(start, end - start) : NULL;
}

char *reel_line_with(reel_pos pos, size_t length, const char *replacement)
{
    g_autofree char *line = rest_of_line((reel_pos){pos.source, pos.line, 1}, LONGEST_CORRECTION);
    if (!line || pos.column < 1 || strlen(line) >= LONGEST_CORRECTION)
        return g_strdup_printf("%.*s", LONGEST_CORRECTION, replacement);
    const char *at = g_utf8_offset_to_pointer(line, MIN(pos.column - 1, g_utf8_strlen(line, -1)));
    return g_strstrip(
        g_strdup_printf("%.*s%s%s", (int)(at - line), line, replacement, at + strnlen(at, length)));
}

char *reel_line_quoting(reel_pos pos, size_t length)
{
    const char *text = reel_text_at(pos);
    g_autoptr(GString) value = g_string_new_len(text, text ? (gssize)MIN(length, LONGEST_CORRECTION) : 0);
    // Between single quotes, only a single quote is special.
    const char *quote = strpbrk(value->str, "\"\\") ? "'" : "\"";
    if (*quote == '\'')
        g_string_replace(value, "'", "''", 0);
    return reel_line_with(pos, length, g_string_append(g_string_prepend(value, quote), quote)->str);
}

size_t reel_value_length(const char *text, bool in_brackets)
{
    size_t length = 0;
    for (int depth = 0; !is_line_end(text[length]) && strncmp(text + length, " # ", 3) != 0; length++) {
        if (in_brackets && depth == 0 && strchr(",]}", text[length]))
            break;
        depth += (strchr("([{", text[length]) != NULL) - (strchr(")]}", text[length]) != NULL);
    }
    while (length > 0 && text[length - 1] == ' ')
        length--;
    return length;
}

void reel_append_excerpt(GString *message, reel_pos pos)
{
    int column = MAX(1, pos.column - SHOWN_BEFORE);
    g_autofree char *line = rest_of_line((reel_pos){pos.source, pos.line, column}, SHOWN_LENGTH);
    if (!line)
        return;
    g_autoptr(GString) caret = g_string_new(NULL);
    g_string_append(message, "\n    ");
    for (const char *at = line; *at; at = g_utf8_next_char(at), column++) {
        const gunichar letter = g_utf8_get_char(at);
        g_string_append_unichar(message, g_unichar_iscntrl(letter) ? ' ' : letter);
        if (column < pos.column)
            g_string_append(caret, g_unichar_iswide(letter) ? "  " : " ");
    }
    g_string_append_printf(message, "\n    %s^", caret->str);
}
