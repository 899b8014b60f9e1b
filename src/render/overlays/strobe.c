#include <string.h>

#include "render/body.h"
#include "render/overlay.h"

typedef struct strobe_args {
    reel_body_ref of;
    int every, keep;
    reel_formula opacity, dot;
} strobe_args;

/// Each is followed by the body's slots. The memory is the number taken, then a ring of these.
typedef struct exposure {
    double tick, opacity;
    reel_pose pose;
} exposure;

static const reel_field strobe_fields[] = {
    REEL_FIELD(body, strobe_args, of, .shorthand = true, .required = true, .doc = "The body."),
    REEL_FIELD(integer, strobe_args, every, .initial = "6", .min = 1, .max = G_MAXINT,
               .doc = "Ticks between copies. A body at rest adds none."),
    REEL_FIELD(integer, strobe_args, keep, .initial = "120", .min = 1, .max = 10000,
               .doc = "How many of the latest copies stay."),
    REEL_FIELD(formula, strobe_args, opacity, .initial = "0.22", .min = 0, .max = 1, .doc = "The copies'."),
    REEL_FIELD(formula, strobe_args, dot, .min = 0, .max = INFINITY,
               .doc = "Draws dots of this radius in place of copies."),
    {0},
};

static size_t exposure_slots(const strobe_args *args)
{
    return REEL_SLOTS(exposure) + args->of.body->stride;
}

static size_t strobe_slots(const void *data)
{
    return 1 + exposure_slots(data) * (size_t)((const strobe_args *)data)->keep;
}

static size_t slot_of(const strobe_args *args, size_t index)
{
    return 1 + exposure_slots(args) * (index % (size_t)args->keep);
}

static bool looks_the_same(const exposure *last, const exposure *now, const reel_actor *body)
{
    const reel_property *then = ((const reel_body_state *)(last + 1))->p, *p = reel_self(body)->p;
    const double size = p[REEL_W].value + p[REEL_H].value;
    double change = reel_length(reel_sub(last->pose.origin, now->pose.origin)) +
                    reel_length(reel_sub(last->pose.axis, now->pose.axis)) * size / 2;
    for (int i = REEL_RADIUS; i <= REEL_H; i++)
        change += fabs(then[i].value - p[i].value);
    return change < 0.5 * reel_scene_unit(body->scene);
}

static void strobe_remember(const void *data, const reel_actor *actor, bool shown, double *memory)
{
    const strobe_args *args = data;
    if (!shown || fmod(actor->scope.tick, args->every) != 0)
        return;
    const reel_actor body = reel_actor_other(actor, args->of);
    const exposure now = {actor->scope.tick, reel_actor_opacity(&body), reel_actor_pose(&body)};
    const size_t taken = (size_t)memory[0];
    if (taken && looks_the_same((const exposure *)(memory + slot_of(args, taken - 1)), &now, &body))
        return;
    exposure *next = (exposure *)(memory + slot_of(args, taken));
    *next = now;
    memcpy(next + 1, body.scope.self, body.body->stride * sizeof(double));
    memory[0]++;
}

static void strobe_draw(const void *data, const reel_sketch *sketch)
{
    const strobe_args *args = data;
    const size_t taken = (size_t)sketch->memory[0];
    reel_actor body = reel_actor_other(&sketch->actor, args->of);
    reel_view view = *sketch->view;
    view.pen.opacity =
        sketch->pen.opacity * reel_clamp(reel_view_eval(&view, &args->opacity, &sketch->actor.scope), 0, 1);
    for (size_t i = taken - MIN(taken, (size_t)args->keep); i < taken; i++) {
        const exposure *past = (const exposure *)(sketch->memory + slot_of(args, i));
        if (past->tick > sketch->actor.scope.tick)
            break;
        body.scope.self = (const double *)(past + 1);
        const reel_property *p = reel_self(&body)->p;
        if (reel_formula_given(&args->dot))
            reel_pen_circle(
                &view.pen, past->pose.origin, reel_view_eval(&view, &args->dot, &sketch->actor.scope),
                (reel_ink){{p[REEL_RED].value, p[REEL_GREEN].value, p[REEL_BLUE].value, past->opacity}});
        else
            reel_body_draw(&view, &body, past->pose, past->opacity);
    }
}

const reel_overlay_type reel_overlay_strobe = {
    .kind = {"strobe", "Faint copies of a body at even times: close together where it is slow.",
             strobe_fields, sizeof(strobe_args), .slots = strobe_slots},
    .draw = strobe_draw,
    .remember = strobe_remember,
};
