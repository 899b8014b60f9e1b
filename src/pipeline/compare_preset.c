// A planned comparison -> the text of its preset, for people to read and edit.
#include "pipeline/compare.h"

#include "core/color.h"
#include "core/number.h"

/// The size from which the `scale` scene grows.
static const double seed_scale = 0.2;

typedef struct writer {
    const reel_compare_plan *plan;
    GString *yaml;
} writer;

static void line(const writer *w, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void line(const writer *w, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_string_append_vprintf(w->yaml, format, args);
    va_end(args);
    g_string_append_c(w->yaml, '\n');
}

static const char *kept(const writer *w, GString *text)
{
    return reel_arena_adopt(w->plan->arena, g_string_free(text, false), g_free);
}

// To four digits, or to a whole number.
static const char *number(const writer *w, double value)
{
    const double parts = value != 0 ? pow(10, fmax(3 - floor(log10(fabs(value))), 0)) : 1;
    GString *text = g_string_new(NULL);
    reel_append_number(text, round(value * parts) / parts);
    return kept(w, text);
}

static const char *point(const writer *w, double x, double y)
{
    return reel_arena_printf(w->plan->arena, "[%s, %s]", number(w, x), number(w, y));
}

static const char *figure(const writer *w, double value, int decimals, const char *unit)
{
    GString *text = g_string_new(NULL);
    reel_append_fixed(text, value, decimals);
    return kept(w, g_string_append(text, unit));
}

/// @param is_template Whether the key reads braces and a whole `$name`.
static const char *quoted(const writer *w, const char *text, bool is_template)
{
    GString *scalar = g_string_new("\"");
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        if (*at == '"' || *at == '\\' || *at == '\n')
            g_string_append_printf(scalar, "\\%c", *at == '\n' ? 'n' : *at);
        else if (is_template && (*at == '{' || *at == '}'))
            g_string_append_printf(scalar, "%c%c", *at, *at);
        else if (*at == ' ' || (g_unichar_isprint(letter) && !g_unichar_isspace(letter)))
            g_string_append_unichar(scalar, letter);
        else
            g_string_append_printf(scalar, "\\U%08X", letter);
    }
    return kept(w, g_string_append(scalar, is_template && *text == '$' ? " \"" : "\""));
}

static reel_vec centre_of(reel_box box)
{
    return (reel_vec){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

static reel_vec size_of(reel_box box)
{
    return (reel_vec){box.right - box.left, box.bottom - box.top};
}

static reel_vec in_lane(const writer *w, size_t index, reel_vec place)
{
    const reel_box card = w->plan->lanes[index].card;
    return reel_add(place, (reel_vec){card.left, card.top});
}

static const char *lane_point(const writer *w, size_t index, reel_vec place)
{
    const reel_vec at = in_lane(w, index, place);
    return point(w, at.x, at.y);
}

// A body with one copy at that place in each lane.
static void write_in_lanes(const writer *w, const char *name, reel_vec place, const char *look)
{
    const reel_compare_plan *plan = w->plan;
    const reel_vec first = in_lane(w, 0, place);
    const double pitch = in_lane(w, plan->count > 1, place).y - first.y;
    line(w, "  %s: {count: %zu, at: [%s, %s + %s * i], %s}", name, plan->count, number(w, first.x),
         number(w, first.y), number(w, pitch), look);
}

static const char *rect(const writer *w, reel_vec size, double corner, const char *rest)
{
    return reel_arena_printf(w->plan->arena, "rect: %s, corner: %s, %s", point(w, size.x, size.y),
                             number(w, corner), rest);
}

// Each of these is a whole number of ticks in the lead, so that the first mark is at the start.
static int ticks_between_marks(const reel_compare_plan *plan)
{
    static const double intervals[] = {0.005, 0.01, 0.02, 0.05, 0.1, 0.2, REEL_COMPARE_LEAD};
    if (plan->scene == REEL_SCENE_FOLLOW)
        return 3;
    const double least =
        plan->span / (plan->scene == REEL_SCENE_SLIDE ? 66 : fmin(size_of(plan->lane.track).x / 8, 33));
    double seconds = ceil(least * 2) / 2;
    for (size_t i = G_N_ELEMENTS(intervals); i-- > 0 && intervals[i] >= least;)
        seconds = intervals[i];
    return (int)fmax(round(seconds * plan->tick_rate), 1);
}

static void write_heading(const writer *w)
{
    const reel_compare_plan *plan = w->plan;
    g_autoptr(GString) title = g_string_new(NULL);
    for (size_t i = 0; i < plan->count; i++)
        g_string_append_printf(title, "%s%s", i ? " vs " : "", plan->lanes[i].label);
    line(w, "# Written by `springreel compare`. Edit it, then: springreel render FILE");
    line(w, "title: %s", quoted(w, title->str, true));
    line(w, "canvas: {size: [%d, %d], background: $paper}", REEL_COMPARE_WIDTH, REEL_COMPARE_HEIGHT);
    line(w, "output: {scale: 3}");
    GString *duration = g_string_new(NULL);
    reel_append_number(duration, round(plan->duration * 1e9) / 1e9);
    line(w, "duration: %s", kept(w, duration));
    if (plan->tick_rate != REEL_COMPARE_TICK_RATE)
        line(w,
             "tick_rate: %s   # for a smooth plot; remove it for lerp() or spring(k=...), which count ticks",
             number(w, plan->tick_rate));
    line(w, "\nvars:");
    line(w, "  paper: \"%s\"", plan->dark ? "#14171f" : "#ffffff");
    line(w, "  ink: \"%s\"", plan->dark ? "#f1f3f7" : "#1f2430");
    line(w, "  muted: \"%s\"", plan->dark ? "#a9aeb9" : "#5c616c");
    line(w, "  faint: \"%s\"", plan->dark ? "#454a56" : "#cfd1d6");
    line(w, "  tint: rgb(%s / 0.045)", plan->dark ? "241 243 247" : "31 31 48");
    for (size_t i = 0; i < plan->count; i++)
        line(w, "  color%zu: \"#%06x\"", i + 1, reel_series_rgb(i, plan->dark));
    if (plan->scene != REEL_SCENE_FOLLOW)
        line(w, "  start: %s   # when the curves set off, in seconds", number(w, REEL_COMPARE_LEAD));
}

static void write_pointer(const writer *w)
{
    const reel_options *options = w->plan->options;
    line(w, "\npointer:");
    if (options->pointer) {
        g_autofree char *path = g_canonicalize_filename(options->pointer, NULL);
        g_autofree char *shown = g_utf8_make_valid(path, -1);
        line(w, "  file: %s", quoted(w, shown, true));
        if (options->fit)
            line(w, "  fit: true");
        const char *const reading[][2] = {{"columns", options->columns}, {"time_unit", options->time_unit}};
        for (size_t i = 0; i < G_N_ELEMENTS(reading); i++) {
            if (reading[i][1] && g_utf8_validate(reading[i][1], -1, NULL))
                line(w, "  %s: %s", reading[i][0], quoted(w, reading[i][1], true));
        }
        return;
    }
    const char *rest = number(w, reel_clamp(w->plan->span * 0.6, 0.3, 1.5));
    line(w, "  start: [180, 280]\n  script:\n    - wait: %s", number(w, REEL_COMPARE_LEAD));
    line(w, "    - move: {to: [320, 70], in: 0.35}\n    - wait: %s", rest);
    line(w, "    - move: {to: [460, 280], in: 0.35}\n    - wait: %s", rest);
    line(w, "    - path: {x: 320 + 140 * cos(pi * t), y: 280 - 170 * sin(pi * t), for: 1}");
}

static void write_animate(const writer *w, size_t index, const char *target)
{
    // A '$' can only be in a comment, but a preset would look for a variable.
    g_autofree char *curve = g_strdelimit(g_strdup(w->plan->lanes[index].text), "$", ' ');
    line(w, "    motion:\n      - animate: {to: %s, curve: %s}", target, quoted(w, curve, false));
}

// @p shown maps its progress to what is drawn.
static void write_progress(const writer *w, size_t index, const char *shown)
{
    line(w, "    color: $color%zu\n    state: {progress: 0}", index + 1);
    write_animate(w, index, "{progress: 100}");
    line(w, "        when: time > $start\n      - ease: {to: {%s}, rate: 1}", shown);
}

static double slide_radius(const reel_compare_plan *plan)
{
    return fmin(floor(size_of(plan->lane.track).y * 0.76) / 2, 14);
}

static void write_slide(const writer *w)
{
    const reel_compare_plan *plan = w->plan;
    const reel_box track = plan->lane.track;
    const double radius = slide_radius(plan), y = centre_of(track).y;
    const double length = size_of(track).x - 2 * (radius + 3), pace = length / size_of(plan->reach).x;
    const reel_vec start = {track.left + radius + 3 - plan->reach.left * pace, y};
    const double distance = pace * REEL_COMPARE_DISTANCE, ring = 2 * radius + 4;
    write_in_lanes(w, "rail", (reel_vec){start.x + (distance - ring / 2) / 2, y},
                   rect(w, (reel_vec){fmax(distance - ring / 2, 0), 1}, 0, "color: $faint"));
    write_in_lanes(
        w, "goal", (reel_vec){start.x + distance, y},
        rect(w, (reel_vec){ring, ring}, ring / 2, "color: none, stroke: {color: $muted, width: 1}"));
    const char *shown = reel_arena_printf(plan->arena, "x: %s + %s * progress",
                                          number(w, in_lane(w, 0, start).x), number(w, pace));
    for (size_t i = 0; i < plan->count; i++) {
        line(w, "\n  lane%zu:\n    circle: %s\n    at: %s", i + 1, number(w, radius),
             lane_point(w, i, start));
        write_progress(w, i, shown);
    }
}

// What scales or fades stays in one place, so its copies are laid side by side, as on a film.
static void write_films(const writer *w, double growth)
{
    const reel_compare_plan *plan = w->plan;
    const reel_box track = plan->lane.track;
    const int every = ticks_between_marks(plan), frames = (int)(plan->span * plan->tick_rate / every) + 1;
    const double pitch = fmin(size_of(track).x / frames, 1.5 * size_of(track).y);
    const bool scales = plan->scene == REEL_SCENE_SCALE;
    const double height = round(size_of(track).y * 0.76), side = fmin(pitch - 1.5, height) / growth;
    line(w, "\n  # Each copy takes its lane's look at one moment, and keeps it.");
    for (size_t i = 0; i < plan->count; i++) {
        const reel_vec first = in_lane(w, i, (reel_vec){track.left + side * growth / 2, centre_of(track).y});
        line(w, "  film%zu:\n    count: %d\n    rect: %s\n    corner: %s", i + 1, frames,
             point(w, side, scales ? side : height), number(w, side / 5));
        line(w, "    at: [%s + %s * i, %s]\n    color: $color%zu\n    opacity: 0\n    motion:",
             number(w, first.x), number(w, pitch), number(w, first.y), i + 1);
        if (scales)
            line(w, "      - set: {scale: lane%zu.scale, opacity: 0.7}", i + 1);
        else
            line(w, "      - set: {opacity: lane%zu.opacity}", i + 1);
        line(w, "        when: tick == round($start * %s) + 1 + %d * i", number(w, plan->tick_rate), every);
    }
}

static void write_scale_or_fade(const writer *w)
{
    const reel_compare_plan *plan = w->plan;
    const bool scales = plan->scene == REEL_SCENE_SCALE;
    const double growth = scales ? reel_mix(seed_scale, 1, plan->reach.right / REEL_COMPARE_DISTANCE) : 1;
    const double side = (size_of(plan->lane.stage).x - 3) / growth;
    const reel_vec centre = centre_of(plan->lane.stage);
    write_in_lanes(w, "goal", centre,
                   rect(w, (reel_vec){side + 3, side + 3}, side / 5 + 1.5,
                        "color: none, stroke: {color: $muted, width: 1}"));
    write_films(w, growth);
    const char *seed = number(w, seed_scale);
    for (size_t i = 0; i < plan->count; i++) {
        line(w, "\n  lane%zu:\n    rect: %s\n    corner: %s\n    at: %s", i + 1, point(w, side, side),
             number(w, side / 5), lane_point(w, i, centre));
        line(w, "    %s: %s", scales ? "scale" : "opacity", scales ? seed : "0");
        write_progress(
            w, i,
            scales ? reel_arena_printf(plan->arena, "scale: max(lerp(%s, 1, progress / 100), 0)", seed)
                   : "opacity: clamp(progress / 100, 0, 1)");
    }
}

// Where a point of the pointer's canvas is drawn. The margin leaves room for the bodies and the cursor.
static const char *in_arena(const writer *w, const char *x, const char *y)
{
    const reel_compare_plan *plan = w->plan;
    const reel_vec room = size_of(reel_box_grown(plan->arena_card, -24)), reach = size_of(plan->reach);
    const double zoom = fmin(fmin(room.x / reach.x, room.y / reach.y), 1);
    const reel_vec origin = reel_sub(centre_of(plan->arena_card), reel_mul(centre_of(plan->reach), zoom));
    return reel_arena_printf(plan->arena, "[%s + %s * %s, %s + %s * %s]", number(w, origin.x),
                             number(w, zoom), x, number(w, origin.y), number(w, zoom), y);
}

static void write_follow(const writer *w)
{
    const reel_compare_plan *plan = w->plan;
    const reel_vec centre = centre_of(plan->arena_card);
    line(w, "  arena: {at: %s, %s}", point(w, centre.x, centre.y),
         rect(w, size_of(plan->arena_card), 8, "color: $tint"));
    for (size_t i = 0; i < plan->count; i++)
        line(w, "  swatch%zu: {at: %s, circle: %s, color: $color%zu}", i + 1,
             lane_point(w, i, centre_of(plan->lane.stage)), number(w, size_of(plan->lane.stage).x / 2),
             i + 1);
    line(w, "\n  # Each is smaller than the last, so that all show when they meet.");
    for (size_t i = 0; i < plan->count; i++) {
        const double radius = 16 - (double)i * fmin(4, 12 / (double)plan->count);
        line(w, "%s  lane%zu:\n    circle: %s\n    at: %s", i ? "\n" : "", i + 1, number(w, radius),
             in_arena(w, "pointer.x", "pointer.y"));
        line(w, "    color: $color%zu\n    state: {across: pointer.x, along: pointer.y}", i + 1);
        write_animate(w, i, "{across: pointer.x, along: pointer.y}");
        line(w, "      - ease: {to: %s, rate: 1}", in_arena(w, "across", "along"));
    }
}

static void write_bodies(const writer *w)
{
    const reel_compare_plan *plan = w->plan;
    line(w,
         plan->scene == REEL_SCENE_FOLLOW
             ? "\n# Each lane's curve chases the pointer, and `ease` at rate 1 shows that inside the arena."
             : "\n# Each lane's curve takes `progress` from 0 to 100, and `ease` at rate 1 shows it.");
    line(w, "bodies:");
    const reel_vec card = size_of(plan->lanes[0].card);
    write_in_lanes(w, "card", reel_mul(card, 0.5), rect(w, card, 8, "color: $tint"));
    (plan->scene == REEL_SCENE_SLIDE    ? write_slide
     : plan->scene == REEL_SCENE_FOLLOW ? write_follow
                                        : write_scale_or_fade)(w);
}

static void write_text(const writer *w, const char *text, const char *at, const char *anchor, double size,
                       const char *look)
{
    line(w, "  - text: {text: %s, at: %s, anchor: %s, size: %s, %s}", quoted(w, text, true), at, anchor,
         number(w, size), look);
}

static const char *overshoot_text(const writer *w, double overshoot)
{
    const double percent = 100 * overshoot;
    if (percent > 0 && percent < 0.05)
        return "<0.1%";
    return percent >= 1e4 ? figure(w, overshoot, 0, "×")
                          : figure(w, percent, percent > 0 && percent < 99.95, "%");
}

static void write_texts(const writer *w)
{
    const reel_compare_plan *plan = w->plan;
    const reel_lane_layout *layout = &plan->lane;
    const double interval = ticks_between_marks(plan) / plan->tick_rate, above = -10, small = 10.5;
    const char *legend = reel_arena_printf(
        plan->arena, "%s every %s",
        plan->scene == REEL_SCENE_SCALE || plan->scene == REEL_SCENE_FADE ? "A copy" : "A dot",
        interval < 1 ? figure(w, 1000 * interval, 0, " ms") : figure(w, interval, 1, " s"));
    write_text(w, legend, lane_point(w, 0, (reel_vec){layout->label.left, above}), "left", small,
               "color: $muted");
    write_text(w, "Overshoot", lane_point(w, 0, (reel_vec){layout->overshoot.x, above}), "right", small,
               "color: $muted");
    write_text(w, "Settle time", lane_point(w, 0, (reel_vec){layout->settle.x, above}), "right", small,
               "color: $muted");
    line(w, "\n  # The figures are plain text. For another curve's: springreel compare CURVE --json");
    for (size_t i = 0; i < plan->count; i++) {
        const reel_curve_figures figures = plan->lanes[i].figures;
        write_text(w, plan->lanes[i].label,
                   lane_point(w, i, (reel_vec){layout->label.left, centre_of(layout->label).y}), "left",
                   layout->label_size, "color: $ink, bold: true");
        write_text(w, overshoot_text(w, figures.overshoot), lane_point(w, i, layout->overshoot), "right",
                   layout->figure_size, "color: $ink");
        write_text(w,
                   isnan(figures.settle_time)
                       ? "> 60 s"
                       : figure(w, figures.settle_time, plan->span < 0.25 ? 3 : 2, " s"),
                   lane_point(w, i, layout->settle), "right", layout->figure_size, "color: $ink");
    }
}

static void write_plot(const writer *w)
{
    const reel_compare_plan *plan = w->plan;
    const bool follows = plan->scene == REEL_SCENE_FOLLOW;
    const reel_vec size = size_of(plan->plot);
    line(w, "\n  - plot:\n      at: %s\n      anchor: top-left\n      size: %s",
         point(w, plan->plot.left, plan->plot.top), point(w, size.x, size.y));
    if (!follows)
        line(w, "      from: $start\n      until: $start + %s", number(w, plan->span));
    line(w, "      y_label: %s",
         follows                           ? "Position, x"
         : plan->scene == REEL_SCENE_SLIDE ? "Position, %"
                                           : "Progress, %");
    line(w, "      text_size: 10.5\n      legend: false\n      preview: true\n      series:");
    line(w, "        - {value: %s, dashed: true}", follows ? "pointer.x" : "100");
    for (size_t i = 1; i <= plan->count; i++)
        line(w, "        - {value: lane%zu.%s, color: $color%zu}", i, follows ? "across" : "progress", i);
}

static void write_overlays(const writer *w)
{
    const reel_compare_plan *plan = w->plan;
    const int every = ticks_between_marks(plan);
    line(w, "\nshow:");
    for (size_t i = 1; i <= plan->count; i++) {
        if (plan->scene == REEL_SCENE_SLIDE)
            line(w, "  - strobe: {of: lane%zu, every: %d, dot: %s, opacity: 0.7}", i, every,
                 number(w, round(2 + slide_radius(plan) / 3) / 2));
        else if (plan->scene == REEL_SCENE_FOLLOW)
            line(w, "  - {strobe: {of: lane%zu, every: %d, keep: 24, dot: 2, opacity: 0.6}, under: true}", i,
                 every);
    }
    if (plan->scene == REEL_SCENE_FOLLOW)
        line(w, "  - cursor: {at: %s, size: 18}", in_arena(w, "pointer.x", "pointer.y"));
    write_texts(w);
    write_plot(w);
}

void reel_compare_write(const reel_compare_plan *plan, GString *yaml)
{
    const writer w = {plan, yaml};
    write_heading(&w);
    if (plan->scene == REEL_SCENE_FOLLOW)
        write_pointer(&w);
    write_bodies(&w);
    write_overlays(&w);
}
