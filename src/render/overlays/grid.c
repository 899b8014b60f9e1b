#include "render/overlay.h"

typedef struct grid_args {
    double step;
    reel_paint color;
    reel_formula width;
} grid_args;

static const reel_field grid_fields[] = {
    REEL_FIELD(number, grid_args, step, .shorthand = true, .initial = "40", .min = 1, .max = INFINITY,
               .doc = "The distance between lines."),
    REEL_FIELD(color, grid_args, color, .doc = "By default a faint grey."),
    REEL_FIELD(formula, grid_args, width, .min = 0, .max = INFINITY, .doc = "The lines'. By default 1 u."),
    {0},
};

// One path, so that the crossings are no darker than the lines.
static void grid_draw(const void *data, const reel_sketch *sketch)
{
    const grid_args *args = data;
    const reel_vec size = sketch->actor.scene->canvas.size;
    const size_t columns = (size_t)ceil(size.x / args->step) - 1,
                 count = columns + (size_t)ceil(size.y / args->step) - 1;
    reel_knot *knots = reel_arena_array(sketch->pen.picture->arena, reel_knot, 2 * count);
    for (size_t i = 0; i < count; i++) {
        const double place = (double)(i < columns ? i + 1 : i - columns + 1) * args->step;
        knots[2 * i] = (reel_knot){REEL_START, i < columns ? (reel_vec){place, 0} : (reel_vec){0, place}};
        knots[2 * i + 1] =
            (reel_knot){REEL_LINE, i < columns ? (reel_vec){place, size.y} : (reel_vec){size.x, place}};
    }
    const reel_path path = reel_path_of(knots, 2 * count);
    reel_pen_path(
        &sketch->pen, reel_arena_copy(sketch->pen.picture->arena, &path, sizeof path),
        (reel_ink){reel_sketch_color(sketch, &args->color, 0.08), reel_sketch_size(sketch, &args->width, 1)});
}

const reel_overlay_type reel_overlay_grid = {
    .kind = {"grid", "Graph paper, from the top left corner.", grid_fields, sizeof(grid_args)},
    .draw = grid_draw,
};
