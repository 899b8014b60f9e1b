// W3C WebDriver Actions. Tick i is action i of every source, and lasts as long as the longest of them.
#include <math.h>

#include "core/limits.h"
#include "timeline/readers/cells.h"
#include "timeline/readers/json.h"

/// Samples along a move, in milliseconds: close enough to be joined by straight lines.
#define MOVE_STEP 100.0
#define GLIDE_GAP (REEL_GLIDE_GAP * 1000)

typedef struct performer {
    const reel_input *input;
    reel_log *log;
    GError **error;
    double now, x, y;
    bool down;
    bool ignored_pointer;
} performer;

static bool is_source(reel_slice item, void *data)
{
    (void)data;
    const reel_slice type = reel_json_get(item, "type");
    return (reel_json_equals(type, "pointer") || reel_json_equals(type, "key") ||
            reel_json_equals(type, "wheel") || reel_json_equals(type, "none")) &&
           reel_json_is(reel_json_get(item, "actions"), '[');
}

static bool refuse(const performer *hand, reel_slice value, const char *message)
{
    return reel_fail_at(hand->error, reel_input_pos(hand->input, value.start), "%s", message);
}

/// Lengthens @p ticks, in milliseconds, to hold a source's actions.
static bool measure_ticks(const performer *hand, reel_slice source, GArray *ticks)
{
    guint tick = 0;
    for (reel_json_cursor action = reel_json_enter(reel_json_get(source, "actions")); reel_json_next(&action);
         tick++) {
        if (tick == ticks->len)
            g_array_set_size(ticks, tick + 1);
        const reel_slice type = reel_json_get(action.value, "type");
        const reel_slice written = reel_json_get(action.value, "duration");
        if (reel_json_text(hand->input, written).length == 0 ||
            !(reel_json_equals(type, "pause") || reel_json_equals(type, "pointerMove") ||
              reel_json_equals(type, "scroll")))
            continue;
        const double duration = reel_json_number(action.value, "duration");
        if (!(duration >= 0))
            return refuse(hand, written, "this is not a duration; give a number of milliseconds, 0 or more");
        g_array_index(ticks, double, tick) = fmax(g_array_index(ticks, double, tick), duration);
    }
    return true;
}

static void add(const performer *hand, double time, reel_action action)
{
    // A script that opens with a pause waits at the origin.
    if (hand->log->events->len == 0 && time > 0)
        reel_log_add(hand->log, (reel_logged_event){.action = REEL_MOVE});
    reel_log_add(hand->log, (reel_logged_event){time, hand->x, hand->y, action});
}

/// The milliseconds since the last sample.
static double rested(const performer *hand)
{
    const GArray *events = hand->log->events;
    return hand->now - (events->len ? g_array_index(events, reel_logged_event, events->len - 1).time : 0);
}

static bool move(performer *hand, reel_slice action, double tick_duration)
{
    const reel_slice origin = reel_json_get(action, "origin");
    const bool relative = reel_json_equals(origin, "pointer");
    if (!relative && reel_json_text(hand->input, origin).length && !reel_json_equals(origin, "viewport"))
        return refuse(hand, origin,
                      "a move from an element needs the page; use the origin \"viewport\" or \"pointer\"");
    const double from_x = hand->x, from_y = hand->y;
    const double x = reel_json_number(action, "x") + (relative ? from_x : 0);
    const double y = reel_json_number(action, "y") + (relative ? from_y : 0);
    if (!(fabs(x) <= REEL_MAX_COORDINATE && fabs(y) <= REEL_MAX_COORDINATE))
        return refuse(hand, action, "this pointerMove has no position; give x and y as numbers of pixels");
    const double written = reel_json_number(action, "duration");
    const double duration = isnan(written) ? tick_duration : written;

    // Marks where the move starts, or replay would smear it back over the pause before.
    const double rest = rested(hand);
    if (duration > 0 ? rest > 0 || hand->log->events->len == 0 : rest > 0 && rest <= GLIDE_GAP + 1)
        add(hand, hand->now, REEL_MOVE);
    const int steps = duration < GLIDE_GAP ? 1 : (int)ceil(duration / MOVE_STEP);
    for (int step = 1; step <= steps; step++) {
        hand->x = step == steps ? x : from_x + (x - from_x) * step / steps;
        hand->y = step == steps ? y : from_y + (y - from_y) * step / steps;
        add(hand, hand->now + (step == steps ? duration : duration * step / steps), REEL_MOVE);
    }
    return true;
}

static bool perform(performer *hand, reel_slice action, double tick_duration)
{
    const reel_slice type = reel_json_get(action, "type");
    if (reel_json_equals(type, "pointerMove"))
        return move(hand, action, tick_duration);
    if (reel_json_equals(type, "pause"))
        return true;
    const bool down = reel_json_equals(type, "pointerDown");
    if (!down && !reel_json_equals(type, "pointerUp") && !reel_json_equals(type, "pointerCancel"))
        return refuse(hand, action,
                      "this is not a pointer action; give it the type pointerMove, pointerDown, pointerUp, "
                      "pointerCancel or pause");
    const reel_slice button = reel_json_get(action, "button");
    const double code = button.length ? reel_json_number(action, "button") : 0;
    if (isnan(code))
        return refuse(hand, button, "this is not a button; give a number, 0 for the left one");
    if (down != hand->down && code == 0) {
        hand->down = down;
        add(hand, hand->now, down ? REEL_PRESS : REEL_RELEASE);
    }
    return true;
}

static bool read_sources(reel_json_cursor sources, reel_slice key, void *data)
{
    (void)key;
    performer *hand = data;
    g_autoptr(GArray) ticks = g_array_new(false, true, sizeof(double));
    reel_slice actions = {0};
    while (reel_json_next(&sources)) {
        if (!is_source(sources.value, NULL))
            return refuse(
                hand, sources.value,
                "this is not an input source; give it \"actions\" and the type pointer, key, wheel or "
                "none");
        if (!measure_ticks(hand, sources.value, ticks))
            return false;
        if (!reel_json_equals(reel_json_get(sources.value, "type"), "pointer"))
            continue;
        hand->ignored_pointer |= actions.length > 0;
        actions = actions.length ? actions : reel_json_get(sources.value, "actions");
    }
    reel_json_cursor action = reel_json_enter(actions);
    for (guint tick = 0; tick < ticks->len; tick++) {
        const double duration = g_array_index(ticks, double, tick);
        const bool acts = reel_json_next(&action);
        if (hand->now + duration > REEL_MAX_SECONDS * 1000.0)
            return refuse(
                hand, acts ? action.value : sources.value,
                "these actions last longer than the limit of 2 hours; shorten their durations, which "
                "are in milliseconds");
        if (acts && !perform(hand, action.value, duration))
            return false;
        hand->now += duration;
    }
    return true;
}

static bool webdriver_read(const reel_input *input, reel_log *log, GError **error)
{
    performer hand = {.input = input, .log = log, .error = error};
    if (!reel_json_search_lists(input, &(reel_json_search){is_source, read_sources, &hand}))
        return false;
    if (log->events->len > 0 && rested(&hand) > 0)
        add(&hand, hand.now, REEL_MOVE);
    if (hand.ignored_pointer)
        g_string_append(log->summary, ", first pointer only");
    return true;
}

static bool webdriver_recognises(const reel_input *input)
{
    return reel_json_holds(input, is_source);
}

const reel_reader reel_reader_webdriver = {
    .recognises = webdriver_recognises, .read = webdriver_read, .fixed_format = "WebDriver Actions"};
