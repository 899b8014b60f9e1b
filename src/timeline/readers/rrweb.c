// rrweb sessions, bare or as the browser extension and PostHog wrap them.
#include <math.h>

#include "timeline/readers/cells.h"
#include "timeline/readers/json.h"

enum { TYPE_INCREMENT = 3, TYPE_META = 4 };
enum { SOURCE_MOUSE = 1, SOURCE_INTERACTION = 2, SOURCE_RESIZE = 4, SOURCE_TOUCH = 6, SOURCE_DRAG = 12 };
enum { MOUSE_UP = 0, MOUSE_DOWN = 1, TOUCH_START = 7, TOUCH_END = 9, TOUCH_CANCEL = 10 };

typedef struct session {
    const reel_input *input;
    reel_log *log;
    GError **error;
} session;

static bool is_event(reel_slice item, void *data)
{
    (void)data;
    return !isnan(reel_json_number(item, "type")) && !isnan(reel_json_number(item, "timestamp")) &&
           reel_json_get(item, "data").length > 0;
}

static bool add(const session *reader, reel_slice place, double time, reel_action action)
{
    const reel_logged_event event = {time, reel_json_number(place, "x"), reel_json_number(place, "y"),
                                     action};
    const bool placed = fabs(event.x) <= REEL_MAX_COORDINATE && fabs(event.y) <= REEL_MAX_COORDINATE;
    // A touch that is cancelled has no position.
    const bool stays = action == REEL_RELEASE && isnan(event.x) && isnan(event.y);
    if (!(fabs(time) < REEL_MAX_TIMESTAMP) || !(placed || stays))
        return reel_fail_at(reader->error, reel_input_pos(reader->input, place.start),
                            "this rrweb event lacks a number for its %s; correct it, or remove it",
                            placed || stays ? "timestamp or timeOffset" : "x or y");
    // As milliseconds, these would be weeks into a session, or in the 1970s.
    if (time > 1e9 && time < 1e11)
        return reel_fail_at(reader->error, reel_input_pos(reader->input, place.start),
                            "this rrweb event's timestamp looks like seconds; give milliseconds");
    reel_log_add(reader->log, event);
    return true;
}

/// The largest that the window ever was holds every position.
static void widen_viewport(reel_log *log, reel_slice data)
{
    const double width = reel_json_number(data, "width"), height = reel_json_number(data, "height");
    if (width >= 1 && height >= 1 && fmax(width, height) <= REEL_MAX_COORDINATE) {
        log->viewport_width = fmax(log->viewport_width, width);
        log->viewport_height = fmax(log->viewport_height, height);
    }
}

static bool read_increment(const session *reader, reel_slice data, double time)
{
    const double source = reel_json_number(data, "source");
    if (source == SOURCE_RESIZE) {
        widen_viewport(reader->log, data);
    } else if (source == SOURCE_INTERACTION) {
        const double type = reel_json_number(data, "type");
        if (type == MOUSE_DOWN || type == TOUCH_START)
            return add(reader, data, time, REEL_PRESS);
        if (type == MOUSE_UP || type == TOUCH_END || type == TOUCH_CANCEL)
            return add(reader, data, time, REEL_RELEASE);
    } else if (source == SOURCE_MOUSE || source == SOURCE_TOUCH || source == SOURCE_DRAG) {
        for (reel_json_cursor move = reel_json_enter(reel_json_get(data, "positions"));
             reel_json_next(&move);)
            if (!add(reader, move.value, time + reel_json_number(move.value, "timeOffset"), REEL_MOVE))
                return false;
    }
    return true;
}

static bool read_list(reel_json_cursor list, reel_slice key, void *data)
{
    (void)key;
    const session *reader = data;
    while (reel_json_next(&list)) {
        const double type = reel_json_number(list.value, "type");
        if (isnan(type))
            return reel_fail_at(reader->error, reel_input_pos(reader->input, list.value.start),
                                "this rrweb event lacks a number for its type; correct it, or remove it");
        if (type == TYPE_META)
            widen_viewport(reader->log, reel_json_get(list.value, "data"));
        if (type == TYPE_INCREMENT && !read_increment(reader, reel_json_get(list.value, "data"),
                                                      reel_json_number(list.value, "timestamp")))
            return false;
    }
    return true;
}

static bool rrweb_read(const reel_input *input, reel_log *log, GError **error)
{
    session reader = {input, log, error};
    return reel_json_search_lists(input, &(reel_json_search){is_event, read_list, &reader});
}

static bool rrweb_recognises(const reel_input *input)
{
    return reel_json_holds(input, is_event);
}

const reel_reader reel_reader_rrweb = {
    .recognises = rrweb_recognises, .read = rrweb_read, .fixed_format = "rrweb"};
