// move, leave, path and wander.
#include "core/curve.h"
#include "core/hash.h"
#include "timeline/verb.h"

typedef struct move_args {
    reel_verb_span span;
    reel_target to;
    const reel_curve *curve;
} move_args;

static const reel_field move_fields[] = {
    REEL_FIELD(place, move_args, to, .shorthand = true, .required = true,
               .doc = "A point, or a body, on which it arrives even if that moves."),
    REEL_KEY("in", seconds, move_args, span.seconds, .min = 0, .max = INFINITY,
             .doc = "How long it takes. By default the curve's duration, else 0.5 s."),
    REEL_FIELD(curve, move_args, curve, .initial = "ease-in-out", .doc = "Any tween."),
    {0},
};

static bool move_prepare(reel_compiler *compiler, void *data, reel_pos pos)
{
    move_args *args = data;
    if (!reel_curve_is_tween(args->curve))
        return reel_fail_at(compiler->error, pos,
                            "the pointer's 'move' takes a tween; use one such as ease-out");
    const double stated = reel_curve_stated_duration(args->curve);
    if (isnan(args->span.seconds))
        args->span.seconds = isnan(stated) ? 0.5 : stated;
    else if (!isnan(stated) && fabs(stated - args->span.seconds) > 1e-9)
        return reel_fail_at(compiler->error, pos, "'in' and the curve give different durations; keep one");
    return true;
}

static void move_perform(const void *data, reel_hand *hand)
{
    const move_args *args = data;
    const reel_vec to = reel_target_point(&args->to, &hand->actor);
    hand->now.at =
        hand->done ? to : reel_between(hand->origin, to, reel_curve_progress(args->curve, hand->share));
}

const reel_verb_type reel_verb_move = {
    {"move", "Moves the pointer.", move_fields, sizeof(move_args), .prepare = move_prepare},
    move_perform,
};

static const reel_field leave_fields[] = {
    REEL_KEY("in", seconds, reel_verb_span, seconds, .shorthand = true, .initial = "0.5", .min = 0,
             .max = INFINITY, .doc = "How long it takes."),
    {0},
};

static void leave_perform(const void *args G_GNUC_UNUSED, reel_hand *hand)
{
    const reel_vec from = hand->origin;
    // Far enough out for the whole cursor to be gone.
    const reel_box outside =
        reel_box_grown(reel_scene_box(hand->actor.scene), 40 * reel_scene_unit(hand->actor.scene));
    const reel_vec exits[] = {
        {outside.right, from.y}, {from.x, outside.bottom}, {outside.left, from.y}, {from.x, outside.top}};
    reel_vec nearest = exits[0];
    for (size_t i = 1; i < G_N_ELEMENTS(exits); i++) {
        if (reel_length(reel_sub(exits[i], from)) < reel_length(reel_sub(nearest, from)))
            nearest = exits[i];
    }
    if (reel_boxes_meet(reel_box_around(from, 0, 0), outside))
        hand->now.at = reel_between(from, nearest, reel_smooth(hand->share));
}

const reel_verb_type reel_verb_leave = {
    {"leave", "Moves off the canvas by the nearest edge.", leave_fields, sizeof(reel_verb_span)},
    leave_perform,
};

typedef struct path_args {
    reel_verb_span span;
    reel_formula x, y;
} path_args;

static const reel_field path_fields[] = {
    REEL_FIELD(formula, path_args, x,
               .doc = "Of `t`, the seconds since the verb began. By default it stays."),
    REEL_FIELD(formula, path_args, y, .doc = "Likewise."),
    REEL_KEY("for", seconds, path_args, span.seconds, .required = true, .min = 0, .max = INFINITY,
             .doc = "How long it lasts."),
    {0},
};

static void path_perform(const void *data, reel_hand *hand)
{
    const path_args *args = data;
    if (reel_formula_given(&args->x))
        hand->now.at.x = reel_eval(&args->x, &hand->actor.scope);
    if (reel_formula_given(&args->y))
        hand->now.at.y = reel_eval(&args->y, &hand->actor.scope);
}

const reel_verb_type reel_verb_path = {
    {"path", "Follows formulas.", path_fields, sizeof(path_args)},
    path_perform,
};

static const reel_field wander_fields[] = {
    REEL_KEY("for", seconds, reel_verb_span, seconds, .shorthand = true, .initial = "3", .min = 0,
             .max = INFINITY, .doc = "How long it lasts."),
    {0},
};

// Each waypoint lies a good part of a turn on from the last, so that the hand sweeps rather than dithers.
static reel_vec waypoint(const reel_hand *hand, int index)
{
    if (index <= 0)
        return hand->origin;
    const uint64_t seed = reel_hash_number(hand->actor.scope.seed, hand->began),
                   hash = reel_hash(seed, (uint64_t)index);
    const double angle = 2 * G_PI * reel_hash_unit(seed) + 1.7 * index + 1.8 * reel_hash_unit(hash);
    const double reach = 0.24 + 0.2 * reel_hash_unit(reel_hash(hash, 1));
    const reel_vec size = hand->actor.scene->canvas.size;
    return (reel_vec){size.x * (0.5 + reach * cos(angle)), size.y * (0.5 + reach * sin(angle))};
}

// A cubic B-spline whose first and last waypoints are tripled, so that it starts and ends at rest.
static void wander_perform(const void *args, reel_hand *hand)
{
    const int segments = (int)MAX(3, round(((const reel_verb_span *)args)->seconds / 0.4));
    const int segment = MIN((int)(hand->share * segments), segments - 1);
    const double t = hand->share * segments - segment, u = 1 - t;
    const double weights[] = {u * u * u, 4 - 6 * t * t + 3 * t * t * t, 4 - 6 * u * u + 3 * u * u * u,
                              t * t * t};
    hand->now.at = (reel_vec){0, 0};
    for (int i = 0; i < 4; i++)
        hand->now.at = reel_add(hand->now.at,
                                reel_mul(waypoint(hand, MIN(segment + i - 2, segments - 2)), weights[i] / 6));
}

const reel_verb_type reel_verb_wander = {
    {"wander", "Roams the canvas smoothly, as a hand does. `seed` chooses the way.", wander_fields,
     sizeof(reel_verb_span)},
    wander_perform,
};
