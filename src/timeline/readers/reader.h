// What a reader of pointer recordings is given, and the log of events that it fills.
#pragma once

#include "timeline/recording.h"

/// A piece of text, not NUL-terminated.
typedef struct reel_slice {
    const char *start;
    size_t length;
} reel_slice;

/// The arguments of a "%.*s" that quotes the start of a slice in a message.
#define REEL_QUOTE(slice) (int)MIN((slice).length, 60), (slice).start ? (slice).start : ""

/// What a column, or a key, says about an event.
typedef enum reel_role {
    REEL_ROLE_TIME,
    REEL_ROLE_X,
    REEL_ROLE_Y,
    REEL_ROLE_EVENT,
    REEL_ROLE_DOWN,
    REEL_ROLE_BUTTONS,
    REEL_ROLE_BUTTON,
    REEL_ROLE_ID,
    REEL_ROLE_COUNT,
} reel_role;

/// The roles that every recording has come first.
enum { REEL_NEEDED_ROLES = REEL_ROLE_Y + 1 };

typedef struct reel_time_unit {
    const char *symbol, *name;
    const char *spellings; ///< As the end of a column's name, each between spaces.
    double per_second;
} reel_time_unit;

enum { REEL_SECONDS, REEL_MILLISECONDS, REEL_MICROSECONDS, REEL_NANOSECONDS, REEL_TIME_UNIT_COUNT };
extern const reel_time_unit reel_time_units[REEL_TIME_UNIT_COUNT];

/// The user's choice for one role; all zero leaves it to the reader.
typedef struct reel_column_choice {
    reel_slice name;
    size_t number; ///< From 1.
    bool none;
} reel_column_choice;

typedef struct reel_input {
    reel_source source; ///< Its text has no byte-order mark, and no NUL before the end.
    size_t size;
    bool json;              ///< The text is a series of well-formed JSON values.
    reel_slice first_value; ///< Often the whole file, so its end is looked for only once.
    reel_column_choice columns[REEL_ROLE_COUNT];
    const reel_time_unit *unit; ///< The user's choice, or NULL.
    GStringChunk *strings;      ///< Holds decoded text while the file is read.
} reel_input;

/// The position of a byte of the text. It takes a pass over the text, so it is for messages only.
reel_pos reel_input_pos(const reel_input *input, const char *at);

typedef enum reel_action { REEL_MOVE, REEL_PRESS, REEL_RELEASE, REEL_CLICK } reel_action;

/// Logs may tell of one action twice. An event gives way if the log holds the better evidence anywhere.
typedef enum reel_evidence {
    REEL_HAS_POINTER_MOVES = 1 << 0,
    REEL_HAS_POINTER_BUTTONS = 1 << 1,
    REEL_HAS_PRESSES = 1 << 2,
    REEL_HAS_BUTTON_ZERO = 1 << 3, ///< Buttons count from 0, so button 1 is not the left one.
} reel_evidence;

typedef struct reel_logged_event {
    double time; ///< In the file's unit.
    double x, y; ///< NAN where the pointer stays where it was.
    reel_action action;
    unsigned yields_to; ///< Of reel_evidence.
} reel_logged_event;

typedef struct reel_log {
    GArray *events;             ///< Of reel_logged_event, in the file's order.
    unsigned evidence;          ///< Of reel_evidence.
    const reel_time_unit *unit; ///< NULL until the format, a name or the times themselves settle it.
    bool dated;                 ///< Times were written as dates or clock times.
    bool native;
    double viewport_width, viewport_height;
    GString *summary;
    size_t skipped;       ///< Rows that are not about the pointer.
    const char *first_at; ///< The first event in the text.
    double step_back;     ///< The furthest that the clock went back after running steadily,
    const char *back_at;  ///< and where.
} reel_log;

void reel_log_add(reel_log *log, reel_logged_event event);

/// Settles the time unit, or refuses a log whose clock could be read in two ways.
bool reel_log_settle_clock(reel_log *log, const reel_input *input, GError **error);

/// The samples of a settled log: sorted, in seconds, and with the button's state.
GArray *reel_log_samples(reel_log *log);

typedef struct reel_reader {
    bool (*recognises)(const reel_input *input);
    /// Fills the log, and starts its summary.
    bool (*read)(const reel_input *input, reel_log *log, GError **error);
    /// Set for a format whose fields and unit are fixed, so that the user's overrides do not apply.
    const char *fixed_format;
} reel_reader;

extern const reel_reader reel_reader_unsupported, reel_reader_webdriver, reel_reader_rrweb,
    reel_reader_events, reel_reader_table;
