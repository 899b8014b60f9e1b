// Chooses a reader by a file's content, and writes the native format.
#include "timeline/recording.h"

#include <string.h>

#include "core/infile.h"
#include "core/limits.h"
#include "core/number.h"
#include "timeline/readers/columns.h"
#include "timeline/readers/json.h"

/// The first one that recognises the text reads it; the last two take any JSON, and anything else.
static const reel_reader *const readers[] = {
    &reel_reader_unsupported, &reel_reader_webdriver, &reel_reader_rrweb,
    &reel_reader_events,      &reel_reader_table,
};

reel_pos reel_input_pos(const reel_input *input, const char *at)
{
    reel_pos pos = {.source = &input->source, .line = 1, .column = 1};
    for (const char *byte = input->source.text; byte < at; byte++) {
        if (*byte == '\n' || (*byte == '\r' && byte[1] != '\n'))
            pos = (reel_pos){pos.source, pos.line + 1, 1};
        else
            pos.column += ((guchar)*byte & 0xC0) != 0x80;
    }
    return pos;
}

static void input_clear(reel_input *input)
{
    g_string_chunk_free(input->strings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reel_input, input_clear)

static void log_clear(reel_log *log)
{
    g_array_unref(log->events);
    g_string_free(log->summary, true);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reel_log, log_clear)

static bool take_overrides(reel_input *input, const reel_reading *reading, reel_pos pos, GError **error)
{
    for (size_t i = 0; reading->time_unit && i < REEL_TIME_UNIT_COUNT; i++)
        if (g_ascii_strcasecmp(reading->time_unit, reel_time_units[i].symbol) == 0)
            input->unit = &reel_time_units[i];
    if (reading->time_unit && !input->unit)
        return reel_fail_at(error, pos, "'%s' is not a time unit; use s, ms, us or ns", reading->time_unit);
    return !reading->columns || reel_columns_choose(input, reading->columns, pos, error);
}

static bool fill_log(reel_log *log, const char *name, const char *text, size_t size,
                     const reel_reading *reading, reel_pos pos, GError **error)
{
    const size_t mark = g_str_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0;
    g_auto(reel_input) input = {.source = {.name = name, .text = text + mark},
                                .size = size - mark,
                                .json = reel_json_is_likely(text + mark),
                                .strings = g_string_chunk_new(256)};
    const reel_pos file = {.source = &input.source};
    if (!take_overrides(&input, reading, pos, error))
        return false;
    if (strlen(text) != size)
        return reel_fail_at(error, file,
                            "this is not UTF-8 text; save the recording as CSV or JSON, in UTF-8");
    if (!input.source.text[strspn(input.source.text, " \t\r\n")])
        return reel_fail_at(error, file,
                            "the recording is empty; it needs a header, time,x,y,down, and a row");
    if (input.json && !reel_json_check(&input, error))
        return false;

    const reel_reader *const *reader = readers;
    while (!(*reader)->recognises(&input))
        reader++;
    if ((*reader)->fixed_format) {
        log->unit = &reel_time_units[REEL_MILLISECONDS];
        g_string_append(log->summary, (*reader)->fixed_format);
        if ((reading->columns && *reading->columns) || (input.unit && input.unit != log->unit))
            return reel_fail_at(error, file,
                                "%s has fixed fields, in milliseconds; leave out " REEL_COLUMNS_OPTION
                                " and " REEL_TIME_UNIT_OPTION,
                                (*reader)->fixed_format);
    }
    return (*reader)->read(&input, log, error) && reel_log_settle_clock(log, &input, error);
}

static char *summarise(const reel_log *log)
{
    GString *summary = log->summary;
    if (log->native)
        g_string_prepend(summary, "native ");
    if (log->viewport_width > 0)
        g_string_append_printf(summary, "; viewport %.0fx%.0f", log->viewport_width, log->viewport_height);
    if (log->skipped > 0)
        g_string_append_printf(summary, "; %zu other event%s left out", log->skipped,
                               log->skipped > 1 ? "s" : "");
    // Column names come from the file, and this goes to a terminal.
    for (char *byte = summary->str; *byte; byte++)
        if (g_ascii_iscntrl(*byte))
            *byte = ' ';
    return g_utf8_make_valid(summary->str, -1);
}

/// Takes @p text, so that it is gone before the samples need their memory.
static reel_recording *parse(const char *name, char *text, size_t size, const reel_reading *reading,
                             reel_pos pos, GError **error)
{
    g_auto(reel_log)
        log = {.events = g_array_new(false, false, sizeof(reel_logged_event)), .summary = g_string_new(NULL)};
    const bool filled = fill_log(&log, name, text, size, reading ? reading : &(reel_reading){0}, pos, error);
    g_free(text);
    if (!filled)
        return NULL;
    reel_recording *recording = g_new(reel_recording, 1);
    *recording = (reel_recording){.path = g_strdup(name),
                                  .samples = reel_log_samples(&log),
                                  .native = log.native,
                                  .viewport_width = log.viewport_width,
                                  .viewport_height = log.viewport_height};
    recording->summary = summarise(&log);
    return recording;
}

reel_recording *reel_recording_parse(const char *name, const void *bytes, size_t size,
                                     const reel_reading *reading, GError **error)
{
    char *text = g_string_free(g_string_new_len(bytes, (gssize)size), false);
    return parse(name, text, size, reading, (reel_pos){0}, error);
}

reel_recording *reel_recording_read(const char *path, const reel_reading *reading, reel_pos pos,
                                    GError **error)
{
    size_t size;
    char *text = reel_read_file(path, "recording", REEL_MAX_RECORDING_BYTES, pos, &size, error);
    return text ? parse(path, text, size, reading, pos, error) : NULL;
}

void reel_recording_free(reel_recording *recording)
{
    if (!recording)
        return;
    g_free(recording->path);
    g_array_unref(recording->samples);
    g_free(recording->summary);
    g_free(recording);
}

void reel_samples_print(const reel_sample *samples, size_t count, GString *csv)
{
    g_string_append(csv, "time,x,y,down\n");
    for (size_t i = 0; i < count; i++) {
        const double numbers[] = {samples[i].time, samples[i].x, samples[i].y};
        for (size_t k = 0; k < G_N_ELEMENTS(numbers); k++) {
            reel_append_number(csv, numbers[k]);
            g_string_append_c(csv, ',');
        }
        g_string_append(csv, samples[i].down ? "1\n" : "0\n");
    }
}
