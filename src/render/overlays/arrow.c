#include "render/overlay.h"

typedef struct arrow_args {
    reel_target from, to;
    reel_pair vector;
    reel_formula scale, width;
    reel_paint color;
    reel_template label;
} arrow_args;

static const reel_field arrow_fields[] = {
    REEL_FIELD(
        place, arrow_args, from, .shorthand = true, .required = true,
        .doc =
            "Its tail. With no `to` or `vector`, it shows how far this body really moved in the last tick."),
    REEL_FIELD(place, arrow_args, to, .alternative = 1, .doc = "Its head."),
    REEL_FIELD(pair, arrow_args, vector, .alternative = 1, .doc = "From its tail to its head."),
    REEL_FIELD(formula, arrow_args, scale,
               .doc = "Multiplies its length. By default 6 for movement, else 1."),
    REEL_FIELD(color, arrow_args, color, .doc = "By default whatever reads well."),
    REEL_FIELD(formula, arrow_args, width, .min = 0, .max = INFINITY,
               .doc = "The shaft's. By default 2.5 u."),
    REEL_FIELD(text, arrow_args, label,
               .doc = "Drawn beyond its head. It fades as the arrow shrinks to nothing."),
    {0},
};

static bool shows_movement(const arrow_args *args)
{
    return !args->to.count && !reel_formula_given(&args->vector.x);
}

static bool arrow_prepare(reel_compiler *compiler, void *data, reel_pos pos)
{
    arrow_args *args = data;
    if (!reel_formula_given(&args->scale))
        args->scale.constant = shows_movement(args) ? 6 : 1;
    return !shows_movement(args) || args->from.kind == REEL_TO_BODY || args->from.kind == REEL_TO_POINTER ||
           reel_fail_at(compiler->error, pos,
                        "an arrow from a point has no movement to show; add 'to' or 'vector'");
}

static reel_vec vector_of(const arrow_args *args, const reel_sketch *sketch, reel_vec tail)
{
    if (args->to.count)
        return reel_sub(reel_sketch_point(sketch, &args->to), tail);
    if (!shows_movement(args))
        return reel_pair_eval(&args->vector, &sketch->actor.scope);
    const reel_actor mover = reel_actor_other(&sketch->actor, args->from.other);
    return (reel_vec){reel_self(&mover)->dx, reel_self(&mover)->dy};
}

static void arrow_draw(const void *data, const reel_sketch *sketch)
{
    const arrow_args *args = data;
    const reel_vec tail = reel_sketch_point(sketch, &args->from);
    const reel_vec vector =
        reel_mul(vector_of(args, sketch, tail), reel_eval(&args->scale, &sketch->actor.scope));
    const double length = reel_length(vector), width = reel_sketch_size(sketch, &args->width, 2.5);
    const reel_vec direction = reel_unit(vector);
    // A short arrow shrinks as a whole, so that it vanishes smoothly.
    const double head = MIN(4 * width, length * 0.7), neck = length - head, shaft = head / 8,
                 barb = head * 0.48;
    const reel_vec outline[] = {{0, -shaft},  {neck, -shaft}, {neck, -barb}, {length, 0},
                                {neck, barb}, {neck, shaft},  {0, shaft}};
    const reel_color color = reel_sketch_color(sketch, &args->color, 1);
    const reel_pen pen = reel_pen_within(&sketch->pen, (reel_pose){tail, direction});
    reel_pen_points(&pen, outline, G_N_ELEMENTS(outline), true, (reel_ink){color});
    if (!args->label.text)
        return;
    const reel_type_style style = {sketch->actor.scene->canvas.font, 13 * sketch->unit, .bold = true,
                                   .tabular = args->label.count > 0};
    const reel_text label = reel_typeset(sketch->view->typesetter,
                                         reel_view_text(sketch->view, &args->label, &sketch->actor), &style);
    const double reach = 0.5 / MAX(fabs(direction.x), fabs(direction.y));
    reel_text_draw(&sketch->pen, &label, reel_add(tail, reel_mul(direction, length + 4 * sketch->unit)),
                   (reel_vec){0.5 - direction.x * reach, 0.5 - direction.y * reach},
                   (reel_ink){reel_faded(color, reel_smooth(length / (12 * sketch->unit) - 1))});
}

const reel_overlay_type reel_overlay_arrow = {
    .kind = {"arrow", "A body's real movement, or any vector.", arrow_fields, sizeof(arrow_args),
             .prepare = arrow_prepare},
    .draw = arrow_draw,
};
