// The public side of a comparison: reading and measuring the curves, and finding how long and far they go.
#include "pipeline/compare.h"

#include <jansson.h>
#include <string.h>

#include "core/limits.h"
#include "pipeline/run.h"

static const double shortest_span = 0.05, longest_span = 10, unsettled_span = 6, final_hold = 0.8;

/// In distances. Past it, a lane could show nothing of the move itself.
static const double wildest_overshoot = 1e6;

enum { FINE_TICK_RATE = 600 };

// Line breaks and the like become one space each, so that columns in a message stay right.
static char *on_one_line(reel_arena *arena, const char *text)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar letter = g_utf8_get_char(text);
        g_string_append_unichar(line, g_unichar_iscntrl(letter) || g_unichar_isspace(letter) ? ' ' : letter);
    }
    return reel_arena_text(arena, line->str, line->len);
}

// Makes an argument a source of its own, for messages to point into.
static bool read_argument(reel_arena *arena, const char *noun, size_t index, const char *text, reel_pos *pos,
                          GError **error)
{
    reel_source *source = reel_arena_array(arena, reel_source, 1);
    source->name = reel_arena_printf(arena, "%s %zu", noun, index + 1);
    *pos = (reel_pos){source, 1, 1};
    if (!g_utf8_validate(text, -1, NULL))
        return reel_fail(error, REEL_BAD_INPUT, "%s: this is not UTF-8; type it again", source->name);
    source->text = on_one_line(arena, text);
    return true;
}

static bool read_lane(reel_compare_plan *plan, const reel_comparison *comparison, size_t index,
                      GError **error)
{
    reel_lane *lane = &plan->lanes[index];
    reel_pos pos;
    lane->text = comparison->curves[index];
    if (!read_argument(plan->arena, "curve", index, lane->text, &pos, error))
        return false;
    lane->curve = reel_curve_parse(&(reel_compiler){plan->arena, error}, lane->text, pos);
    if (!lane->curve)
        return false;
    lane->figures = reel_curve_measure(lane->curve, REEL_COMPARE_DISTANCE, REEL_COMPARE_TICK_RATE);
    if (!(lane->figures.overshoot < wildest_overshoot))
        return reel_fail_at(error, pos,
                            "this curve overshoots by a million times its distance; make it gentler");
    lane->label_pos = pos;
    if (comparison->label_count && *comparison->labels[index] &&
        !read_argument(plan->arena, "label", index, comparison->labels[index], &lane->label_pos, error))
        return false;
    lane->label = lane->label_pos.source->text;
    return true;
}

static bool read_lanes(reel_compare_plan *plan, const reel_comparison *comparison, GError **error)
{
    if (comparison->count < 1 || comparison->count > REEL_MAX_COMPARED)
        return reel_fail(error, REEL_BAD_USAGE,
                         "a comparison takes 1 to %d curves, and this has %zu; put each curve in quotes, and "
                         "split more than %d between clips",
                         REEL_MAX_COMPARED, comparison->count, REEL_MAX_COMPARED);
    if (comparison->label_count && comparison->label_count != comparison->count)
        return reel_fail(
            error, REEL_BAD_USAGE,
            "the labels (%zu) do not pair up with the curves (%zu); give one --label for each, in "
            "order, with \"\" to keep a curve's own text",
            comparison->label_count, comparison->count);
    plan->count = comparison->count;
    bool sound = true;
    for (size_t i = 0; i < plan->count; i++)
        sound &= read_lane(plan, comparison, i, error);
    return sound;
}

static reel_track track_of(const reel_curve *curve)
{
    reel_track track = {0};
    reel_curve_aim(curve, &track, REEL_COMPARE_DISTANCE, true);
    return track;
}

// The per-tick forms do not: more ticks make them faster.
static bool keeps_pace_in_fine_ticks(const reel_curve *curve)
{
    reel_track coarse = track_of(curve), fine = coarse;
    for (int i = 0; i < FINE_TICK_RATE / REEL_COMPARE_TICK_RATE; i++)
        reel_curve_advance(curve, &fine, FINE_TICK_RATE);
    reel_curve_advance(curve, &coarse, REEL_COMPARE_TICK_RATE);
    // One that arrives in a single tick agrees by now at any rate.
    const reel_curve_figures figures = reel_curve_measure(curve, REEL_COMPARE_DISTANCE, FINE_TICK_RATE),
                             usual = reel_curve_measure(curve, REEL_COMPARE_DISTANCE, REEL_COMPARE_TICK_RATE);
    return fabs(fine.value - coarse.value) <= 1e-9 * fabs(coarse.value) &&
           !(figures.settle_time < usual.settle_time / 2);
}

// Rounds up to two digits.
static double rounded_up(double seconds)
{
    const double parts = pow(10, 1 - floor(log10(seconds)));
    return ceil(seconds * parts - 1e-9) / parts;
}

static void choose_times(reel_compare_plan *plan)
{
    // Fine ticks keep a quick curve's plot smooth. In `follow` they would restart a tween more often than
    // a browser's frames do.
    bool fine = plan->scene != REEL_SCENE_FOLLOW && plan->options->duration <= 2 * longest_span,
         all_settle = true;
    double slowest = shortest_span;
    for (const reel_lane *lane = plan->lanes; lane < plan->lanes + plan->count; lane++) {
        const double settle_time = lane->figures.settle_time;
        slowest = fmax(slowest, isnan(settle_time) ? unsettled_span : settle_time * 1.12);
        all_settle &= settle_time <= longest_span;
        fine = fine && keeps_pace_in_fine_ticks(lane->curve);
    }
    plan->tick_rate = fine ? FINE_TICK_RATE : REEL_COMPARE_TICK_RATE;
    plan->span = rounded_up(fmin(slowest, longest_span));
    plan->duration = REEL_COMPARE_LEAD + plan->span + (all_settle ? final_hold : 0);
    if (plan->options->duration > 0) {
        plan->duration = plan->options->duration;
        const double moving = fmax(plan->duration - REEL_COMPARE_LEAD, shortest_span);
        plan->span = all_settle ? fmin(plan->span, moving) : moving;
    }
}

static void widen_reach(reel_compare_plan *plan, const reel_run *run)
{
    const reel_scene *scene = run->stage->scene;
    const bool follows = plan->scene == REEL_SCENE_FOLLOW;
    if (follows)
        plan->reach = reel_box_with(plan->reach, reel_position(reel_pointer_of(run->state)));
    for (size_t i = scene->body_count - plan->count; i < scene->body_count; i++) {
        const reel_actor actor = reel_actor_at(scene, run->state, &scene->bodies[i], 0);
        const reel_property *moved = reel_self(&actor)->p + REEL_BUILT_IN_PROPERTIES;
        plan->reach = reel_box_with(plan->reach, (reel_vec){moved[0].value, follows ? moved[1].value : 0});
    }
}

// Runs a draft of the preset, so that the lanes can be scaled to hold whatever happens in them.
static bool rehearse(reel_compare_plan *plan, GError **error)
{
    plan->reach = (reel_box){0, 0, REEL_COMPARE_DISTANCE, 0};
    g_autoptr(GString) draft = g_string_new(NULL);
    reel_compare_write(plan, draft);
    reel_error failure;
    g_autoptr(reel_preset) preset = reel_preset_parse("compare.yaml", draft->str, &failure);
    if (!preset)
        return reel_fail(error, failure.status, "%s", failure.message);
    // The render will give any notes.
    reel_options options = *plan->options;
    options.note = NULL;
    g_autoptr(reel_clip) clip = reel_clip_compile(preset, NULL, &options, error);
    g_autoptr(reel_run) run = clip ? reel_run_new(clip->root.stages, error) : NULL;
    if (!run)
        return false;
    if (plan->scene == REEL_SCENE_FOLLOW) {
        plan->reach = REEL_EMPTY_BOX;
        if (options.duration == 0)
            plan->duration =
                round(100 * (reel_timeline_end(run->timeline) + plan->span + final_hold / 3)) / 100;
        if (plan->duration > REEL_MAX_SECONDS)
            return reel_fail(error, REEL_BAD_INPUT,
                             "the recording lasts past the limit of 2 hours; give a --duration");
    }
    widen_reach(plan, run);
    while ((double)run->tick < reel_ticks_at(clip->scene, plan->duration)) {
        if (!reel_run_advance_attended(run, &options, error))
            return false;
        widen_reach(plan, run);
    }
    return true;
}

static bool write_preset(const reel_comparison *comparison, const reel_options *options, GString *yaml,
                         GError **error)
{
    g_autoptr(reel_arena) arena = reel_arena_new();
    reel_compare_plan plan = {arena, reel_options_checked(options, error), comparison->scene,
                              comparison->theme == REEL_THEME_DARK};
    if (!plan.options || !read_lanes(&plan, comparison, error))
        return false;
    if (plan.options->pointer && plan.scene != REEL_SCENE_FOLLOW)
        return reel_fail(error, REEL_BAD_USAGE, "this scene has no pointer; add --scene follow");
    if (plan.options->loop == REEL_LOOP_SEAMLESS && plan.scene != REEL_SCENE_FOLLOW)
        return reel_fail(error, REEL_BAD_USAGE,
                         "this scene never returns to its start, so it cannot loop seamlessly; use --scene "
                         "follow, or --loop forever");
    choose_times(&plan);
    if (!reel_compare_lay_out(&plan, error) || !rehearse(&plan, error))
        return false;
    reel_compare_write(&plan, yaml);
    return true;
}

bool reel_compare_preset(const reel_comparison *comparison, const reel_options *options, reel_writer *write,
                         void *user, reel_error *error)
{
    g_autoptr(GString) yaml = g_string_new(NULL);
    GError *failure = NULL;
    return reel_conclude(write_preset(comparison, options, yaml, &failure) &&
                             reel_flush(yaml, write, user, &failure),
                         &failure, error);
}

static int append_json(const char *piece, size_t length, void *text)
{
    g_string_append_len(text, piece, (gssize)length);
    return 0;
}

bool reel_compare_figures(const reel_comparison *comparison, reel_writer *write, void *user,
                          reel_error *error)
{
    g_autoptr(reel_arena) arena = reel_arena_new();
    reel_compare_plan plan = {arena};
    GError *failure = NULL;
    if (!read_lanes(&plan, comparison, &failure))
        return reel_conclude(false, &failure, error);
    json_t *list = json_array();
    for (const reel_lane *lane = plan.lanes; lane < plan.lanes + plan.count; lane++) {
        const reel_curve_figures figures = lane->figures;
        json_array_append_new(
            list, json_pack("{ss sf so}", "curve", lane->text, "overshoot", figures.overshoot, "settle_time",
                            isnan(figures.settle_time) ? json_null() : json_real(figures.settle_time)));
    }
    g_autoptr(GString) text = g_string_new(NULL);
    json_dump_callback(list, append_json, text, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    json_decref(list);
    return reel_conclude(reel_flush(g_string_append_c(text, '\n'), write, user, &failure), &failure, error);
}
