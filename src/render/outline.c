#include "render/outline.h"

// Cairo's fixed-point numbers go wrong, silently, not far beyond this many pixels.
static const double safe_reach = 12000;
enum { FAR_CURVE_STEPS = 256 };

static void trace_near(cairo_t *cr, const reel_path *path, reel_pose pose)
{
    for (const reel_knot *knot = path->knots; knot < path->knots + path->count; knot++) {
        const reel_vec at = reel_pose_apply(pose, knot->at);
        if (knot->kind == REEL_START) {
            cairo_move_to(cr, at.x, at.y);
        } else if (knot->kind == REEL_LINE) {
            cairo_line_to(cr, at.x, at.y);
        } else if (knot->kind == REEL_CLOSE) {
            cairo_close_path(cr);
        } else {
            const reel_vec second = reel_pose_apply(pose, knot[1].at),
                           end = reel_pose_apply(pose, knot[2].at);
            cairo_curve_to(cr, at.x, at.y, second.x, second.y, end.x, end.y);
            knot += 2;
        }
    }
}

// Cuts the line where it crosses a side of the fence, and pulls what is outside onto the fence. Inside,
// nothing moves, and a fill's winding is unchanged.
static void fenced_line(cairo_t *cr, reel_box fence, reel_vec from, reel_vec to, int side)
{
    if (side == 4) {
        cairo_line_to(cr, reel_clamp(to.x, fence.left, fence.right),
                      reel_clamp(to.y, fence.top, fence.bottom));
        return;
    }
    const double limit = ((const double[]){fence.left, fence.top, fence.right, fence.bottom})[side];
    const double start = side % 2 ? from.y : from.x, end = side % 2 ? to.y : to.x;
    if ((start < limit) != (end < limit)) {
        // Measured from the nearer end, which keeps more digits.
        reel_vec cut = fabs(start - limit) < fabs(end - limit)
                           ? reel_between(from, to, (limit - start) / (end - start))
                           : reel_between(to, from, (limit - end) / (start - end));
        *(side % 2 ? &cut.y : &cut.x) = limit;
        fenced_line(cr, fence, from, cut, side + 1);
        from = cut;
    }
    fenced_line(cr, fence, from, to, side + 1);
}

static reel_vec on_curve(reel_vec a, reel_vec b, reel_vec c, reel_vec d, double t)
{
    const reel_vec middle = reel_between(b, c, t);
    return reel_between(reel_between(reel_between(a, b, t), middle, t),
                        reel_between(middle, reel_between(c, d, t), t), t);
}

static void trace_far(cairo_t *cr, const reel_path *path, reel_pose pose, reel_box fence)
{
    reel_vec start = {0, 0}, last = start;
    for (const reel_knot *knot = path->knots; knot < path->knots + path->count; knot++) {
        const reel_vec at = knot->kind == REEL_CLOSE ? start : reel_pose_apply(pose, knot->at), from = last;
        if (knot->kind == REEL_START) {
            cairo_new_sub_path(cr);
            start = last = at;
        }
        for (int step = 1; knot->kind == REEL_CONTROL && step < FAR_CURVE_STEPS; step++) {
            const reel_vec next = on_curve(from, at, reel_pose_apply(pose, knot[1].at),
                                           reel_pose_apply(pose, knot[2].at), (double)step / FAR_CURVE_STEPS);
            fenced_line(cr, fence, last, next, 0);
            last = next;
        }
        if (knot->kind == REEL_CONTROL) {
            knot++;
            continue;
        }
        fenced_line(cr, fence, last, at, 0);
        last = at;
        if (knot->kind == REEL_CLOSE)
            cairo_close_path(cr);
    }
}

static void trace(cairo_t *cr, const reel_path *path, reel_pose pose, reel_area area, double margin)
{
    const reel_box bounds = reel_pose_box(pose, path->bounds);
    if (MAX(MAX(-bounds.left, -bounds.top), MAX(bounds.right, bounds.bottom)) < safe_reach)
        trace_near(cr, path, pose);
    else
        trace_far(cr, path, pose,
                  reel_box_grown((reel_box){area.left, area.top, area.right, area.bottom}, margin + 2));
}

void reel_outline_draw(cairo_t *cr, const reel_figure *figure)
{
    const double width = MIN(figure->outline.width, safe_reach), dash = figure->outline.dash;
    trace(cr, figure->outline.path, figure->outline.pose, figure->area, width);
    if (width == 0) {
        cairo_fill(cr);
        return;
    }
    // Square corners stay square, as on a canvas; sharper ones are rounded, so the bounds hold.
    const reel_knot *knots = figure->outline.path->knots;
    const bool is_box = figure->outline.path->count == 5 && knots[4].kind == REEL_CLOSE &&
                        knots[0].at.y == knots[1].at.y && knots[1].at.x == knots[2].at.x &&
                        knots[2].at.y == knots[3].at.y && knots[3].at.x == knots[0].at.x;
    cairo_set_line_join(cr, is_box ? CAIRO_LINE_JOIN_MITER : CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_width(cr, width);
    cairo_set_dash(cr, &dash, dash > 0, 0);
    cairo_stroke(cr);
}

void reel_image_draw(cairo_t *cr, const reel_figure *figure, double opacity)
{
    const reel_image *image = figure->placed.image;
    const reel_box box = *figure->placed.box;
    const reel_pose pose = figure->placed.pose;
    const reel_knot corners[] = {{REEL_START, {box.left, box.top}},
                                 {REEL_LINE, {box.right, box.top}},
                                 {REEL_LINE, {box.right, box.bottom}},
                                 {REEL_LINE, {box.left, box.bottom}},
                                 {REEL_CLOSE}};
    const reel_path frame = reel_path_of(corners, G_N_ELEMENTS(corners));
    // A surface of its own, since Cairo's may not be shared between threads.
    g_autoptr(cairo_surface_t) surface = cairo_image_surface_create_for_data(
        (unsigned char *)image->pixels, CAIRO_FORMAT_ARGB32, image->width, image->height, image->width * 4);
    cairo_save(cr);
    trace(cr, &frame, pose, figure->area, 0);
    cairo_clip(cr);
    cairo_transform(cr, &(cairo_matrix_t){pose.axis.x, pose.axis.y, -pose.axis.y, pose.axis.x, pose.origin.x,
                                          pose.origin.y});
    cairo_translate(cr, box.left, box.top);
    cairo_scale(cr, (box.right - box.left) / image->width, (box.bottom - box.top) / image->height);
    cairo_set_source_surface(cr, surface, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_paint_with_alpha(cr, opacity);
    cairo_restore(cr);
}
