#include "timeline/readers/rows.h"

#include <math.h>
#include <string.h>

#include "timeline/readers/cells.h"

enum { MAX_BROKEN_ROWS = 10, STEADY_ROWS = 10, NO_POSITION = 65535 };

static const char *const action_words[] = {
    [REEL_MOVE] = " move moved moving movement motion drag dragged hover mm rawupdate position mouse none ",
    [REEL_PRESS] = " 1 true yes y t on wahr vrai down press pressed start began begin md held ",
    [REEL_RELEASE] = " 0 false no n f off falsch faux up release released end ended cancel cancelled mu ",
    [REEL_CLICK] = " click clicked tap mc ",
};
static const char other_events[] =
    " over out enter leave dblclick doubleclick auxclick contextmenu focus blur "
    "load unload beforeunload resize select selectstart change input submit copy "
    "paste dragstart dragend dragenter dragleave dragover drop gotpointercapture "
    "lostpointercapture ";

void reel_rows_reject(reel_rows *rows, const char *at, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    rows->broken++;
    reel_report_at(rows->error, reel_input_pos(rows->input, at), "%s", message);
}

bool reel_rows_gave_up(const reel_rows *rows)
{
    return rows->broken >= MAX_BROKEN_ROWS;
}

static bool reject_cell(reel_rows *rows, const reel_row *row, reel_role role, const char *expected)
{
    const char *name = reel_role_name(role);
    if (row->cells[role].length == 0)
        reel_rows_reject(rows, row->at, "'%s' has no value; give it %s, or remove the row", name, expected);
    else if ((int)role < REEL_NEEDED_ROLES)
        reel_rows_reject(rows, row->at, "%s is '%.*s'; write %s, or remove the row", name,
                         REEL_QUOTE(row->cells[role]), expected);
    else
        reel_rows_reject(rows, row->at,
                         "%s is '%.*s'; write %s, or ignore the column with %s=none in " REEL_COLUMNS_OPTION,
                         name, REEL_QUOTE(row->cells[role]), expected, name);
    return false;
}

static bool is_wheel_or_key(const reel_word *word)
{
    return strstr(word->text, "scroll") || strstr(word->text, "wheel") ||
           g_str_has_prefix(word->text, " key");
}

static bool find_action(const reel_word *word, reel_action *action)
{
    for (*action = REEL_MOVE; *action <= REEL_CLICK; ++*action)
        if (reel_word_rank(word, action_words[*action]))
            return true;
    *action = REEL_MOVE;
    return false;
}

/// Takes apart names such as "pointerdown", "click_released", "LeftButtonUp" and "TRUE".
static reel_event_name understand(reel_slice cell)
{
    reel_event_name name = {.kind = REEL_NAME_OF_ACTION};
    const double number = reel_cell_number(cell);
    if (!isnan(number)) {
        name.kind = number == 0 || number == 1 ? REEL_NAME_OF_ACTION : REEL_NAME_UNKNOWN;
        name.action = number == 1 ? REEL_PRESS : REEL_RELEASE;
        return name;
    }
    reel_word word = reel_word_of(cell);
    if (cell.length == 0 || find_action(&word, &name.action))
        return name;
    reel_word_strip_prefix(&word, " on wm ");
    if (reel_word_strip_prefix(&word, " pointer "))
        name.device = REEL_FROM_POINTER;
    else if (reel_word_strip_prefix(&word, " mouse "))
        name.device = REEL_FROM_MOUSE;
    else if (reel_word_strip_prefix(&word, " touch "))
        name.device = REEL_FROM_TOUCH;
    const bool other_button = reel_word_strip_prefix(&word, " right middle rbutton mbutton ");
    reel_word_strip_prefix(&word, " left lbutton ");
    if (!find_action(&word, &name.action) && reel_word_strip_prefix(&word, " button click "))
        name.device = REEL_FROM_ANY;
    if (!find_action(&word, &name.action))
        name.kind = is_wheel_or_key(&word) || reel_word_rank(&word, other_events) ? REEL_NAME_OF_OTHER
                                                                                  : REEL_NAME_UNKNOWN;
    if (other_button)
        name.action = REEL_MOVE;
    return name;
}

static reel_event_name understand_event(reel_rows *rows, reel_slice cell)
{
    if (cell.length == 0 || cell.length >= sizeof rows->last_name)
        return understand(cell);
    if (!reel_slice_equals(cell, rows->last_name)) {
        memcpy(rows->last_name, cell.start, cell.length);
        rows->last_name[cell.length] = '\0';
        rows->last_meaning = understand(cell);
    }
    return rows->last_meaning;
}

typedef enum button { UNNAMED, LEFT, ZERO, ONE, ANOTHER, WHEEL, UNKNOWN } button;

static button find_button(reel_slice cell)
{
    if (cell.length == 0)
        return UNNAMED;
    const double code = reel_cell_number(cell);
    if (code == 0 || code == 1)
        return code == 0 ? ZERO : ONE;
    if (!isnan(code))
        return code >= -1 && code <= 9 ? ANOTHER : UNKNOWN;
    reel_word word = reel_word_of(cell);
    reel_word_strip_prefix(&word, " button mousebutton ");
    reel_word_strip_suffix(&word, " button click ");
    if (word.length == 0 || reel_word_rank(&word, " no none null nan na "))
        return UNNAMED;
    if (reel_word_rank(&word, " left l primary main lmb ") || reel_word_rank(&word, action_words[REEL_PRESS]))
        return LEFT;
    if (reel_word_rank(&word, " right r middle m secondary rmb mmb x x1 x2 back forward unknown ") ||
        reel_word_rank(&word, action_words[REEL_RELEASE]))
        return ANOTHER;
    return is_wheel_or_key(&word) ? WHEEL : UNKNOWN;
}

/// Only the left button presses; another one just tells where the pointer is.
static void keep_left_button(reel_log *log, reel_event_name name, button which, reel_logged_event *event)
{
    if (which == ANOTHER || (which == ONE && name.device != REEL_FROM_ANY))
        event->action = REEL_MOVE;
    else if (which == ONE)
        event->yields_to |= REEL_HAS_BUTTON_ZERO;
    else if (which == ZERO && event->action == REEL_PRESS)
        log->evidence |= REEL_HAS_BUTTON_ZERO;
}

static bool read_action(reel_rows *rows, const reel_row *row, reel_event_name name, button which,
                        reel_logged_event *event)
{
    event->action = name.action;
    if (row->cells[REEL_ROLE_DOWN].length || rows->log->native) {
        const reel_event_name state = understand(row->cells[REEL_ROLE_DOWN]);
        if (state.kind != REEL_NAME_OF_ACTION || row->cells[REEL_ROLE_DOWN].length == 0)
            return reject_cell(rows, row, REEL_ROLE_DOWN, "1 or 0");
        if (name.action == REEL_MOVE || name.action == REEL_CLICK)
            event->action = state.action;
    }
    if (which == UNKNOWN && (rows->button_is_state || event->action != REEL_MOVE))
        return reject_cell(rows, row, REEL_ROLE_BUTTON, "left, right, middle or none");
    if (rows->button_is_state)
        event->action = which == LEFT || which == ONE ? REEL_PRESS : REEL_RELEASE;
    else if (row->cells[REEL_ROLE_EVENT].length || which != ONE)
        keep_left_button(rows->log, name, which, event);

    if (row->cells[REEL_ROLE_BUTTONS].length && event->action == REEL_MOVE &&
        name.device != REEL_FROM_TOUCH) {
        const double mask = reel_cell_number(row->cells[REEL_ROLE_BUTTONS]);
        if (!(mask >= 0) || mask != floor(mask))
            return reject_cell(rows, row, REEL_ROLE_BUTTONS, "a mask in which 1 is the left button");
        event->action = fmod(mask, 2) == 1 ? REEL_PRESS : REEL_RELEASE;
    }
    return true;
}

static bool read_time(reel_rows *rows, const reel_row *row, double *time)
{
    reel_log *log = rows->log;
    *time = reel_cell_number(row->cells[REEL_ROLE_TIME]);
    const bool dated = isnan(*time);
    if (dated)
        *time = reel_cell_date(row->cells[REEL_ROLE_TIME]);
    if (!(fabs(*time) < REEL_MAX_TIMESTAMP))
        return reject_cell(rows, row, REEL_ROLE_TIME, "a number or a date such as 2024-01-31 14:03:07.250");
    if (log->events->len > 0 && dated != log->dated)
        return reject_cell(rows, row, REEL_ROLE_TIME, dated ? "a number as above" : "a date as above");
    log->dated = dated;
    *time += rows->time_offset;
    return true;
}

/// While one finger is down, the others are left out.
static bool is_second_pointer(reel_rows *rows, reel_slice id_cell, reel_action action)
{
    if (id_cell.length == 0)
        return false;
    const reel_word word = reel_word_of(id_cell);
    const guint id = g_str_hash(word.text);
    if (id == rows->ignored_id || (rows->held && id != rows->held_id)) {
        if (action == REEL_PRESS || (action == REEL_RELEASE && id == rows->ignored_id))
            rows->ignored_id = action == REEL_PRESS ? id : 0;
        return true;
    }
    if (action == REEL_PRESS || action == REEL_RELEASE) {
        rows->held = action == REEL_PRESS;
        rows->held_id = id;
    }
    return false;
}

static void weigh_evidence(reel_log *log, reel_event_name name, reel_logged_event *event)
{
    const reel_evidence twin = name.action == REEL_MOVE ? REEL_HAS_POINTER_MOVES : REEL_HAS_POINTER_BUTTONS;
    if (name.device == REEL_FROM_POINTER)
        log->evidence |= twin;
    else if (name.device != REEL_FROM_ANY)
        event->yields_to |= twin;
    if (event->action == REEL_CLICK)
        event->yields_to |= REEL_HAS_PRESSES;
    if (event->action == REEL_PRESS)
        log->evidence |= REEL_HAS_PRESSES;
}

static void watch_clock(reel_rows *rows, const char *at, double time)
{
    reel_log *log = rows->log;
    if (log->events->len == 0) {
        log->first_at = at;
        return;
    }
    const double back = g_array_index(log->events, reel_logged_event, log->events->len - 1).time - time;
    if (rows->steady >= STEADY_ROWS && back > log->step_back) {
        log->step_back = back;
        log->back_at = at;
    }
    rows->steady = back > 0 ? 0 : rows->steady + 1;
}

/// Scrolling, keys and page events share logs with the pointer, often at a false position.
static bool is_about_something_else(const reel_row *row, reel_event_name name, button which,
                                    const reel_logged_event *event)
{
    const bool unplaced = row->cells[REEL_ROLE_X].length == 0 && row->cells[REEL_ROLE_Y].length == 0;
    if (name.kind == REEL_NAME_UNKNOWN && (unplaced || (event->x == 0 && event->y == 0)))
        return true;
    const bool key = unplaced && name.action != REEL_MOVE && name.device == REEL_FROM_ANY &&
                     (which == UNNAMED || which == UNKNOWN) && row->cells[REEL_ROLE_DOWN].length == 0;
    return key || name.kind == REEL_NAME_OF_OTHER || which == WHEEL ||
           (event->x == NO_POSITION && event->y == NO_POSITION);
}

static bool check_position(reel_rows *rows, const reel_row *row, reel_event_name name,
                           const reel_logged_event *event)
{
    // The end of a touch, for one, has no position of its own.
    if (name.action != REEL_MOVE && row->cells[REEL_ROLE_X].length == 0 &&
        row->cells[REEL_ROLE_Y].length == 0)
        return true;
    if (!(fabs(event->x) <= REEL_MAX_COORDINATE))
        return reject_cell(rows, row, REEL_ROLE_X, "a number of pixels");
    return fabs(event->y) <= REEL_MAX_COORDINATE || reject_cell(rows, row, REEL_ROLE_Y, "a number of pixels");
}

void reel_rows_add(reel_rows *rows, const reel_row *row)
{
    const reel_event_name name = understand_event(rows, row->cells[REEL_ROLE_EVENT]);
    const button which = find_button(row->cells[REEL_ROLE_BUTTON]);
    reel_logged_event event = {.x = reel_cell_number(row->cells[REEL_ROLE_X]),
                               .y = reel_cell_number(row->cells[REEL_ROLE_Y])};
    if (!rows->log->native && is_about_something_else(row, name, which, &event)) {
        rows->log->skipped++;
        return;
    }
    if (name.kind == REEL_NAME_UNKNOWN) {
        reject_cell(rows, row, REEL_ROLE_EVENT, "move, press or release");
        return;
    }
    if (!read_time(rows, row, &event.time) || !check_position(rows, row, name, &event) ||
        !read_action(rows, row, name, which, &event))
        return;
    if (is_second_pointer(rows, row->cells[REEL_ROLE_ID], event.action)) {
        rows->log->skipped++;
        return;
    }
    weigh_evidence(rows->log, name, &event);
    watch_clock(rows, row->at, event.time);
    reel_log_add(rows->log, event);
}
