// Turns the cells of a table's row, or the values of a JSON object, into an event.
#pragma once

#include "timeline/readers/columns.h"

typedef struct reel_row {
    const char *at;                    ///< Where it starts in the text.
    reel_slice cells[REEL_ROLE_COUNT]; ///< Empty where it has none.
} reel_row;

/// What an event's name says.
typedef struct reel_event_name {
    enum { REEL_NAME_UNKNOWN, REEL_NAME_OF_ACTION, REEL_NAME_OF_OTHER } kind;
    enum { REEL_FROM_ANY, REEL_FROM_MOUSE, REEL_FROM_TOUCH, REEL_FROM_POINTER } device;
    reel_action action;
} reel_event_name;

/// Start with the input, the log and the error, and everything else zero.
typedef struct reel_rows {
    const reel_input *input;
    reel_log *log;
    GError **error;
    bool button_is_state; ///< No column tells of presses, so a row that names the button has it down.
    double time_offset;
    int broken;                   ///< How many rows were reported.
    size_t steady;                ///< How many events came in order of time.
    bool held;                    ///< One pointer is down,
    guint held_id;                ///< and this is the hash of its id.
    guint ignored_id;             ///< A second finger that landed meanwhile, or 0.
    char last_name[32];           ///< Most rows repeat the event name before,
    reel_event_name last_meaning; ///< so its meaning is kept.
} reel_rows;

/// Adds the row's event to the log, counts it as skipped, or reports it as broken.
void reel_rows_add(reel_rows *rows, const reel_row *row);

/// Reports a broken row.
void reel_rows_reject(reel_rows *rows, const char *at, const char *format, ...) G_GNUC_PRINTF(3, 4);

/// True once enough broken rows are listed.
bool reel_rows_gave_up(const reel_rows *rows);
