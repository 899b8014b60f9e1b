#include "render/overlay.h"

enum { POINTS_A_TURN = 24 };

typedef struct coil_args {
    reel_target from, to;
    int turns;
    reel_formula radius, width, lead;
    reel_paint color;
} coil_args;

static const reel_field coil_fields[] = {
    REEL_FIELD(place, coil_args, from, .required = true, .doc = "One end."),
    REEL_FIELD(place, coil_args, to, .required = true, .doc = "The other end."),
    REEL_FIELD(integer, coil_args, turns, .initial = "9", .min = 1, .max = 200,
               .doc = "How many times it winds."),
    REEL_FIELD(formula, coil_args, radius, .min = 0, .max = INFINITY,
               .doc = "How far it winds from its axis. By default 9 u."),
    REEL_FIELD(formula, coil_args, lead, .min = 0, .max = INFINITY,
               .doc = "The straight length at each end. By default 24 u."),
    REEL_FIELD(color, coil_args, color, .doc = "By default a grey."),
    REEL_FIELD(formula, coil_args, width, .min = 0, .max = INFINITY, .doc = "The wire's. By default 2 u."),
    {0},
};

// A helix seen a little from one end, so that its loops cross.
static void coil_draw(const void *data, const reel_sketch *sketch)
{
    const coil_args *args = data;
    const reel_vec from = reel_sketch_point(sketch, &args->from), to = reel_sketch_point(sketch, &args->to);
    const double length = reel_length(reel_sub(to, from)),
                 radius = reel_sketch_size(sketch, &args->radius, 9);
    const double lead = MIN(reel_sketch_size(sketch, &args->lead, 24), length / 4);
    const double lean = MIN(radius * 0.45, length / 8);
    const reel_pose along = {from, reel_unit(reel_sub(to, from))};

    // Half a turn more brings the wire back to the axis at the loop's far side.
    const int steps = args->turns * POINTS_A_TURN + POINTS_A_TURN / 2;
    reel_vec *points = reel_arena_array(sketch->pen.picture->arena, reel_vec, steps + 3);
    points[0] = from;
    for (int i = 0; i <= steps; i++) {
        const double angle = 2 * G_PI * i / POINTS_A_TURN;
        const double middle = reel_mix(lead + lean, length - lead - lean, (double)i / steps);
        points[i + 1] = reel_pose_apply(along, (reel_vec){middle - lean * cos(angle), -radius * sin(angle)});
    }
    points[steps + 2] = to;
    reel_pen_points(&sketch->pen, points, (size_t)steps + 3, false,
                    (reel_ink){reel_sketch_color(sketch, &args->color, 0.55),
                               fmax(reel_sketch_size(sketch, &args->width, 2), 1e-9)});
}

const reel_overlay_type reel_overlay_coil = {
    .kind = {"coil", "A spring between two places.", coil_fields, sizeof(coil_args)},
    .draw = coil_draw,
};
