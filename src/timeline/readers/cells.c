#include "timeline/readers/cells.h"

#include <math.h>
#include <string.h>

enum { LONGEST_VALUE = 127 };

reel_slice reel_slice_of(const char *text)
{
    return (reel_slice){text, strlen(text)};
}

reel_slice reel_slice_trim(reel_slice slice)
{
    static const char no_break_space[] = "\xC2\xA0";
    while (slice.length > 0) {
        const char *end = slice.start + slice.length;
        if (g_ascii_isspace(*slice.start))
            slice = (reel_slice){slice.start + 1, slice.length - 1};
        else if (g_ascii_isspace(end[-1]))
            slice.length--;
        else if (slice.length > 1 && memcmp(slice.start, no_break_space, 2) == 0)
            slice = (reel_slice){slice.start + 2, slice.length - 2};
        else if (slice.length > 1 && memcmp(end - 2, no_break_space, 2) == 0)
            slice.length -= 2;
        else
            break;
    }
    return slice;
}

/// Copies a value as C writes it: terminated, and with a point for a decimal comma.
static bool copy_value(reel_slice cell, char text[LONGEST_VALUE + 1])
{
    if (cell.length == 0 || cell.length > LONGEST_VALUE)
        return false;
    for (size_t i = 0; i < cell.length; i++)
        text[i] = (char)(cell.start[i] == ',' ? '.' : cell.start[i]);
    text[cell.length] = '\0';
    return true;
}

/// Most of a large file's reading is numbers. Digits that fit a double, over an exact power of ten, round
/// just as strtod does; for anything else this is false.
static bool read_short_decimal(reel_slice cell, double *value)
{
    const bool negative = *cell.start == '-';
    guint64 digits = 0;
    double divisor = 1;
    size_t marks = 0;
    for (size_t i = negative; i < cell.length; i++) {
        if (g_ascii_isdigit(cell.start[i])) {
            digits = digits * 10 + (guint64)(cell.start[i] - '0');
            divisor *= marks ? 10 : 1;
        } else if ((cell.start[i] != '.' && cell.start[i] != ',') || marks++) {
            return false;
        }
    }
    *value = (negative ? -1.0 : 1.0) * (double)digits / divisor;
    return cell.length > marks + negative && cell.length < 20 && digits < (guint64)1 << 53;
}

double reel_cell_number(reel_slice cell)
{
    double value;
    if (cell.length == 0 || cell.length > LONGEST_VALUE || g_ascii_isalpha(*cell.start))
        return NAN;
    if (read_short_decimal(cell, &value))
        return value;

    static const char typeset_minus[] = "\xE2\x88\x92";
    const bool negated = cell.length > 3 && memcmp(cell.start, typeset_minus, 3) == 0;
    if (negated)
        cell = (reel_slice){cell.start + 3, cell.length - 3};
    char text[LONGEST_VALUE + 1], *end;
    if (!copy_value(cell, text) || text[strspn(text, "0123456789.+-eE")])
        return NAN;
    value = g_ascii_strtod(text, &end);
    if (*end || !isfinite(value))
        return NAN;
    return negated ? -value : value;
}

static double clock_time(const char *text)
{
    double seconds = 0;
    for (int part = 0; part < 3; part++) {
        const size_t length = strcspn(text, ":");
        const double value = reel_cell_number((reel_slice){text, length});
        if (!g_ascii_isdigit(*text) || (part > 0 && value >= 60))
            break;
        seconds = seconds * 60 + value;
        if (!text[length])
            return seconds;
        text += length + 1;
    }
    return NAN;
}

// As in "1-4-2027 10:03:00.04 PM" or "4 Jan 2027 22:03:00". Only differences between times are kept, and
// whichever number is the day, their sum goes up by one at midnight.
static double local_date(const char *text)
{
    static GRegex *pattern;
    if (g_once_init_enter(&pattern))
        g_once_init_leave(
            &pattern,
            g_regex_new(
                "^(\\d\\d?|[a-z]{3,9})[ .-]+(\\d\\d?|[a-z]{3,9})[ .-]+\\d{4}\\.? +([\\d:.]+) *([ap]m)?$",
                G_REGEX_CASELESS, 0, NULL));
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, text, 0, &match))
        return NAN;
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    const double half_day = 12 * 3600, clock = clock_time(parts[3]);
    const double days = g_ascii_strtod(parts[1], NULL) + g_ascii_strtod(parts[2], NULL);
    return days * 2 * half_day +
           (parts[4] ? fmod(clock, half_day) + half_day * (g_ascii_tolower(*parts[4]) == 'p') : clock);
}

double reel_cell_date(reel_slice cell)
{
    char text[LONGEST_VALUE + 1] = "";
    if (!copy_value(cell, text) || !strchr(text, ':'))
        return NAN;
    if (!text[strspn(text, "0123456789:.")])
        return clock_time(text);
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(g_strdelimit(text, "/", '-'), utc);
    return date ? (double)g_date_time_to_unix(date) + g_date_time_get_microsecond(date) / 1e6
                : local_date(text);
}

reel_word reel_word_of(reel_slice cell)
{
    reel_word word = {.text = " "};
    for (size_t i = 0; i < cell.length && word.length < sizeof word.text - 3; i++) {
        const char letter = cell.start[i];
        if (g_ascii_isalnum(letter) || (guchar)letter >= 0x80)
            word.text[++word.length] = g_ascii_tolower(letter);
    }
    word.text[word.length + 1] = ' ';
    return word;
}

size_t reel_word_rank(const reel_word *word, const char *list)
{
    const char *found = strstr(list, word->text);
    return found ? (size_t)(found - list) + 1 : 0;
}

static bool strip(reel_word *word, const char *list, bool from_end)
{
    size_t longest = 0;
    for (const char *entry = list + 1; *entry;) {
        const size_t length = strcspn(entry, " ");
        if (length > longest && length < word->length &&
            memcmp(word->text + 1 + (from_end ? word->length - length : 0), entry, length) == 0)
            longest = length;
        entry += length + 1;
    }
    if (longest > 0)
        *word = reel_word_of((reel_slice){word->text + 1 + (from_end ? 0 : longest), word->length - longest});
    return longest > 0;
}

bool reel_word_strip_prefix(reel_word *word, const char *list)
{
    return strip(word, list, false);
}

bool reel_word_strip_suffix(reel_word *word, const char *list)
{
    return strip(word, list, true);
}
