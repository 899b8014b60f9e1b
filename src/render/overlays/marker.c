#include "render/overlay.h"

typedef struct marker_args {
    reel_target at;
    reel_formula radius;
    reel_paint color;
} marker_args;

static const reel_field marker_fields[] = {
    REEL_FIELD(place, marker_args, at, .shorthand = true, .required = true, .doc = "Its centre."),
    REEL_FIELD(formula, marker_args, radius, .min = 0, .max = INFINITY, .doc = "By default 9 u."),
    REEL_FIELD(color, marker_args, color, .doc = "By default a grey."),
    {0},
};

static void marker_draw(const void *data, const reel_sketch *sketch)
{
    const marker_args *args = data;
    const reel_vec at = reel_sketch_point(sketch, &args->at);
    const reel_color color = reel_sketch_color(sketch, &args->color, 0.5);
    const double radius = reel_sketch_size(sketch, &args->radius, 9);
    reel_pen_circle(&sketch->pen, at, radius, (reel_ink){color, 1.5 * sketch->unit});
    reel_pen_circle(&sketch->pen, at, fmin(2.2 * sketch->unit, radius / 3), (reel_ink){color});
}

const reel_overlay_type reel_overlay_marker = {
    .kind = {"marker", "A ring and a dot that mark a target.", marker_fields, sizeof(marker_args)},
    .draw = marker_draw,
};
