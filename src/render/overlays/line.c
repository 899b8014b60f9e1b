#include "render/overlay.h"

typedef struct line_args {
    reel_target from, to;
    reel_paint color;
    reel_formula width;
    bool dashed;
} line_args;

static const reel_field line_fields[] = {
    REEL_FIELD(place, line_args, from, .required = true, .doc = "One end."),
    REEL_FIELD(place, line_args, to, .required = true, .doc = "The other end."),
    REEL_FIELD(color, line_args, color, .doc = "By default a grey."),
    REEL_FIELD(formula, line_args, width, .min = 0, .max = INFINITY, .doc = "By default 2 u."),
    REEL_FIELD(flag, line_args, dashed, .initial = "false", .doc = "Draws it in dashes."),
    {0},
};

static void line_draw(const void *data, const reel_sketch *sketch)
{
    const line_args *args = data;
    reel_pen_line(&sketch->pen, reel_sketch_point(sketch, &args->from), reel_sketch_point(sketch, &args->to),
                  (reel_ink){reel_sketch_color(sketch, &args->color, 0.55),
                             reel_sketch_size(sketch, &args->width, 2), args->dashed});
}

const reel_overlay_type reel_overlay_line = {
    .kind = {"line", "A straight line, such as a rope.", line_fields, sizeof(line_args)},
    .draw = line_draw,
};
