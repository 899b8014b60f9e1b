// JSON and JSON Lines with one event an object: DOM events, pynput, jsPsych.
#include <string.h>

#include "timeline/readers/cells.h"
#include "timeline/readers/json.h"
#include "timeline/readers/rows.h"

enum { REMEMBERED_KEYS = 64, MS_BETWEEN_TRIALS = 500 };

typedef struct event_reader {
    reel_rows rows;
    /// Objects mostly repeat the keys of the one before, in order, so each place remembers its last key.
    struct {
        reel_slice key;
        reel_column column;
    } places[REMEMBERED_KEYS];
    reel_column used[REEL_ROLE_COUNT]; ///< The first key seen in each role, for the summary.
} event_reader;

typedef struct fields {
    reel_row row;
    reel_column columns[REEL_ROLE_COUNT];
    bool secondary; ///< Not the first finger.
} fields;

static const reel_column *identify(event_reader *reader, reel_slice key, size_t number)
{
    const size_t place = number % REMEMBERED_KEYS;
    const reel_slice known = reader->places[place].key;
    reel_column *column = &reader->places[place].column;
    if (column->number != number || known.length != key.length ||
        (key.length && memcmp(known.start, key.start, key.length) != 0)) {
        reader->places[place].key = key;
        *column = reel_column_identify(reader->rows.input, reel_json_text(reader->rows.input, key), number);
    }
    return column;
}

static void gather_members(event_reader *reader, reel_slice object, fields *found)
{
    size_t number = 0;
    // An array is a row of cells only if it is short; a long one is a list of events.
    const size_t most = reel_json_is(object, '[') ? REMEMBERED_KEYS : G_MAXSIZE;
    for (reel_json_cursor member = reel_json_enter(object); number < most && reel_json_next(&member);) {
        const reel_column *column = identify(reader, member.key, ++number);
        if (reel_columns_offer(found->columns, column))
            found->row.cells[column->role] =
                reel_slice_trim(reel_json_text(reader->rows.input, member.value));
        else if (reel_json_equals(member.key, "isPrimary"))
            found->secondary = reel_slice_equals(member.value, "false");
    }
}

static void gather(event_reader *reader, reel_slice item, fields *found)
{
    static const char *const position_holders[] = {"changedTouches", "touches", "position", "pos"};
    *found = (fields){.row.at = item.start};
    gather_members(reader, item, found);
    for (size_t i = 0; !found->columns[REEL_ROLE_X].number && i < G_N_ELEMENTS(position_holders); i++) {
        const reel_slice holder = reel_json_get(item, position_holders[i]);
        const reel_slice position = reel_json_is(holder, '[') ? reel_json_first(holder) : holder;
        gather_members(reader, position, found);
    }
}

static bool is_event(reel_slice item, void *data)
{
    fields found;
    gather(data, item, &found);
    const reel_slice x = found.row.cells[REEL_ROLE_X];
    return found.columns[REEL_ROLE_TIME].number && x.length && !reel_json_is(x, '[') && !reel_json_is(x, '{');
}

static void read_event(event_reader *reader, reel_slice item)
{
    reel_rows *rows = &reader->rows;
    if (!reel_json_is(item, '{') && !reel_json_is(item, '[')) {
        reel_rows_reject(rows, item.start, "%.*s is not an event; write an object, or remove it",
                         REEL_QUOTE(item));
        return;
    }
    fields found;
    gather(reader, item, &found);
    const reel_column *columns = found.columns;
    if (found.secondary ||
        (!columns[REEL_ROLE_X].number && !columns[REEL_ROLE_Y].number && !columns[REEL_ROLE_EVENT].number)) {
        rows->log->skipped++;
        return;
    }
    if (!reel_columns_check_distinct(rows->input, columns, item.start, rows->error)) {
        rows->broken++;
        return;
    }
    for (reel_role role = 0; columns[REEL_ROLE_X].number && role < REEL_ROLE_COUNT; role++)
        if (!reader->used[role].number)
            reader->used[role] = columns[role];
    rows->button_is_state = columns[REEL_ROLE_BUTTON].number && !reader->used[REEL_ROLE_EVENT].number &&
                            !reader->used[REEL_ROLE_DOWN].number && !reader->used[REEL_ROLE_BUTTONS].number;
    reel_rows_add(rows, &found.row);
}

static bool read_list(reel_json_cursor list, reel_slice key, void *data)
{
    event_reader *reader = data;
    reel_log *log = reader->rows.log;
    // Each jsPsych trial has its own clock, so they are played in turn.
    if (reel_json_equals(key, "mouse_tracking_data")) {
        log->unit = &reel_time_units[REEL_MILLISECONDS];
        if (log->events->len > 0)
            reader->rows.time_offset =
                g_array_index(log->events, reel_logged_event, log->events->len - 1).time + MS_BETWEEN_TRIALS;
    }
    while (!reel_rows_gave_up(&reader->rows) && reel_json_next(&list))
        read_event(reader, list.value);
    return !reel_rows_gave_up(&reader->rows);
}

static bool events_read(const reel_input *input, reel_log *log, GError **error)
{
    event_reader reader = {.rows = {.input = input, .log = log, .error = error}};
    reel_json_search_lists(input, &(reel_json_search){is_event, read_list, &reader});
    if (reader.rows.broken)
        return false;
    const reel_role missing = reel_columns_missing(input, reader.used);
    const reel_pos file = {.source = &input->source};
    if (!reader.used[REEL_ROLE_X].number)
        return reel_fail_at(
            error, file,
            "no list in this JSON holds events with a time, x and y; if their keys have other "
            "names, give those with " REEL_COLUMNS_OPTION ", as in time=when,x=left,y=top");
    if (missing != REEL_ROLE_COUNT)
        return reel_fail_at(error, file, "no event has the key '%.*s' for %s; correct " REEL_COLUMNS_OPTION,
                            REEL_QUOTE(input->columns[missing].name), reel_role_name(missing));

    const reel_column *time = &reader.used[REEL_ROLE_TIME];
    if (time->unit)
        log->unit = time->unit;
    else if (reel_slice_equals(time->name, "timeStamp")) // As the DOM spells it.
        log->unit = &reel_time_units[REEL_MILLISECONDS];
    g_string_append(log->summary, "JSON events with the keys ");
    reel_columns_describe(reader.used, log->summary);
    return true;
}

static bool events_recognises(const reel_input *input)
{
    return input->json;
}

const reel_reader reel_reader_events = {.recognises = events_recognises, .read = events_read};
