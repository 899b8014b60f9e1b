// A reader's events -> samples: the time unit, the order and the button's state.
#include <math.h>

#include "timeline/readers/columns.h"

/// With this many events, the typical step between them is the logger's rate rather than someone's typing.
enum { MANY_EVENTS = 20, STEPS_TO_JUDGE = 4096 };

/// In seconds: a clock past this counts from 1970, and one that goes back further than this was restarted.
#define EPOCH_TIME 1e8
#define RESTART_STEP 1.0

const reel_time_unit reel_time_units[REEL_TIME_UNIT_COUNT] = {
    {"s", "seconds", " s sec secs seconds ", 1},
    {"ms", "milliseconds", " ms msec millis milliseconds ", 1e3},
    {"us", "microseconds", " us \xC2\xB5s \xCE\xBCs usec micros microseconds ", 1e6},
    {"ns", "nanoseconds", " ns nsec nanos nanoseconds ", 1e9},
};

/// A spreadsheet's date, shown as a number.
static const reel_time_unit days = {"", "days", "", 1 / 86400.0};

void reel_log_add(reel_log *log, reel_logged_event event)
{
    g_array_append_val(log->events, event);
}

static reel_logged_event *event_at(const reel_log *log, guint index)
{
    return &g_array_index(log->events, reel_logged_event, index);
}

static int compare_numbers(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static int compare_times(const void *a, const void *b)
{
    return compare_numbers(&((const reel_logged_event *)a)->time, &((const reel_logged_event *)b)->time);
}

/// The median of the steps between different times, or 0.
static double typical_step(const reel_log *log)
{
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(double));
    for (guint i = 1; i < log->events->len && steps->len < STEPS_TO_JUDGE; i++) {
        const double step = fabs(event_at(log, i)->time - event_at(log, i - 1)->time);
        if (step > 0)
            g_array_append_val(steps, step);
    }
    g_array_sort(steps, compare_numbers);
    return steps->len ? g_array_index(steps, double, (steps->len - 1) / 2) : 0;
}

/// NULL if two units fit about as well.
static const reel_time_unit *guess_unit(const reel_log *log, double step)
{
    const double first = event_at(log, 0)->time;
    const bool many = log->events->len >= MANY_EVENTS;
    const reel_time_unit *unit = NULL;
    if (first > 2e4 && first < 8e4 && step > 0 && step < 1e-5)
        unit = &days;
    else if (first > 1e17)
        unit = &reel_time_units[REEL_NANOSECONDS];
    else if (first > 1e14)
        unit = &reel_time_units[REEL_MICROSECONDS];
    else if (first > 1e11)
        unit = &reel_time_units[REEL_MILLISECONDS];
    else if (first > 1e9 || log->native || step < 0.5)
        unit = &reel_time_units[REEL_SECONDS];
    else if (step >= 4 ||
             many == (step >= 1)) // Steps near 1 are a fast mouse, or a few rows typed in seconds.
        unit = &reel_time_units[step >= 1 ? REEL_MILLISECONDS : REEL_SECONDS];
    // Nothing logs a gesture once in several seconds.
    return unit && many && step / unit->per_second >= 4 ? NULL : unit;
}

static bool has_position(const reel_log *log)
{
    for (guint i = 0; i < log->events->len; i++)
        if (!isnan(event_at(log, i)->x) &&
            !(event_at(log, i)->yields_to & log->evidence & ~REEL_HAS_BUTTON_ZERO))
            return true;
    return false;
}

// A spreadsheet saves a time as it shows it: 1.79906E+12, or 10:03:07 with no fraction.
static bool lost_its_digits(const reel_log *log, double step)
{
    guint changes = 0;
    for (guint i = 1; i < log->events->len; i++)
        changes += event_at(log, i)->time != event_at(log, i - 1)->time;
    return log->events->len >= MANY_EVENTS &&
           (changes == 0 || (step / log->unit->per_second >= 1 && changes < log->events->len / 10));
}

// Dates that are not ISO 8601 are counted only within one month: their order of day and month is not known.
static bool leaves_its_month(const reel_log *log)
{
    const double first = event_at(log, 0)->time, two_days = 2 * 86400;
    for (guint i = 1; log->dated && first < EPOCH_TIME && i < log->events->len; i++) {
        if (fabs(event_at(log, i)->time - first) > two_days)
            return true;
    }
    return false;
}

bool reel_log_settle_clock(reel_log *log, const reel_input *input, GError **error)
{
    if (!has_position(log))
        return reel_fail_at(error, (reel_pos){.source = &input->source},
                            "the recording has no pointer positions (%s); record some movement",
                            log->summary->str);
    const double step = typical_step(log);
    if (log->dated)
        log->unit = &reel_time_units[REEL_SECONDS];
    else if (input->unit || !log->unit)
        log->unit = input->unit ? input->unit : guess_unit(log, step);
    if (!log->unit) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        return reel_fail_at(
            error, reel_input_pos(input, log->first_at),
            "the times go up in steps of about %s, which fits more than one unit; choose s, ms, "
            "us or ns with " REEL_TIME_UNIT_OPTION,
            g_ascii_formatd(digits, sizeof digits, "%g", step));
    }
    if (leaves_its_month(log))
        return reel_fail_at(error, reel_input_pos(input, log->first_at),
                            "the dates run into another month or over several days, and may be day first or "
                            "month first; write them like 2027-01-31");
    if (lost_its_digits(log, step))
        return reel_fail_at(error, reel_input_pos(input, log->first_at),
                            "nearly all the rows share their times, so the times have lost their last "
                            "digits; in a spreadsheet, show that column in full and save it again");
    if (log->step_back / log->unit->per_second > RESTART_STEP)
        return reel_fail_at(
            error, reel_input_pos(input, log->back_at),
            "the time goes back here, as when two recordings are joined; split the file at this "
            "row, or sort it by time");

    const bool epoch = event_at(log, 0)->time / log->unit->per_second > EPOCH_TIME;
    log->native = log->native && !log->dated && !epoch && log->unit == &reel_time_units[REEL_SECONDS];
    if (log->dated)
        g_string_append(log->summary, "; time as a date or clock time");
    else
        g_string_append_printf(log->summary, "; time in %s%s", epoch ? "epoch " : "", log->unit->name);
    return true;
}

static void sort_by_time(const reel_log *log)
{
    for (guint i = 1; i < log->events->len; i++) {
        if (event_at(log, i)->time < event_at(log, i - 1)->time) {
            g_array_sort(log->events, compare_times); // It is stable.
            return;
        }
    }
}

static void start_at_zero(GArray *samples, const reel_time_unit *unit)
{
    const double first = g_array_index(samples, reel_sample, 0).time;
    // Below this, a difference of two large times is rounding noise.
    const double precision = first / unit->per_second > EPOCH_TIME ? 1e6 : 1e9;
    for (guint i = 0; i < samples->len; i++) {
        double *time = &g_array_index(samples, reel_sample, i).time;
        *time = round((*time - first) / unit->per_second * precision) / precision;
    }
}

GArray *reel_log_samples(reel_log *log)
{
    sort_by_time(log);
    GArray *samples = g_array_sized_new(false, false, sizeof(reel_sample), log->events->len);
    guint placed = 0;
    while (isnan(event_at(log, placed)->x))
        placed++;
    reel_sample sample = {.x = event_at(log, placed)->x, .y = event_at(log, placed)->y};

    for (guint i = 0; i < log->events->len; i++) {
        const reel_logged_event *event = event_at(log, i);
        const unsigned overruled = event->yields_to & log->evidence;
        if (overruled & ~REEL_HAS_BUTTON_ZERO) {
            log->skipped++;
            continue;
        }
        const reel_action action = overruled ? REEL_MOVE : event->action;
        sample.time = event->time;
        if (!isnan(event->x)) {
            sample.x = event->x;
            sample.y = event->y;
        }
        sample.down = action == REEL_MOVE ? sample.down : action != REEL_RELEASE;
        g_array_append_val(samples, sample);
        if (action == REEL_CLICK) {
            sample.down = false;
            g_array_append_val(samples, sample);
        }
    }
    if (!log->native)
        start_at_zero(samples, log->unit);
    return samples;
}
