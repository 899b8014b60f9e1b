#include "render/outline.h"

#include "core/limits.h"
#include "render/far.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_pattern_t, cairo_pattern_destroy)

/// In pixels. In an image that outgrows any frame, Cairo misplaces larger ones, and SVG viewers give up.
enum { LARGEST_TEXEL = 64 };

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

// Square corners stay square, as on a canvas; sharper ones are rounded, so the bounds hold.
static bool is_box(const reel_path *path)
{
    const reel_knot *knots = path->knots;
    return path->count == 5 && knots[4].kind == REEL_CLOSE && knots[0].at.y == knots[1].at.y &&
           knots[1].at.x == knots[2].at.x && knots[2].at.y == knots[3].at.y && knots[3].at.x == knots[0].at.x;
}

static void trace(cairo_t *cr, reel_area area, const reel_path *path, reel_pose pose)
{
    if (reel_is_near(reel_pose_box(pose, path->bounds)))
        trace_near(cr, path, pose);
    else
        reel_far_path(cr, area, path, pose, 0, 0);
}

static void trace_box(cairo_t *cr, reel_area area, reel_box box, reel_pose pose)
{
    const reel_knot corners[] = {{REEL_START, {box.left, box.top}},
                                 {REEL_LINE, {box.right, box.top}},
                                 {REEL_LINE, {box.right, box.bottom}},
                                 {REEL_LINE, {box.left, box.bottom}},
                                 {REEL_CLOSE}};
    const reel_path frame = reel_path_of(corners, G_N_ELEMENTS(corners));
    if (box.left < box.right && box.top < box.bottom)
        trace(cr, area, &frame, pose);
}

static void stroke_far(cairo_t *cr, const reel_figure *figure)
{
    const reel_path *path = figure->outline.path;
    const reel_pose pose = figure->outline.pose;
    if (is_box(path)) {
        const double half = figure->outline.width / 2 / hypot(pose.axis.x, pose.axis.y);
        trace_box(cr, figure->area, reel_box_grown(path->bounds, half), pose);
        trace_box(cr, figure->area, reel_box_grown(path->bounds, -half), pose);
        cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    } else {
        reel_far_path(cr, figure->area, path, pose, figure->outline.width, figure->outline.dash);
    }
    cairo_fill(cr);
}

void reel_outline_draw(cairo_t *cr, const reel_figure *figure)
{
    const reel_path *path = figure->outline.path;
    const reel_pose pose = figure->outline.pose;
    const double width = figure->outline.width, dash = figure->outline.dash;
    if (width == 0) {
        trace(cr, figure->area, path, pose);
        cairo_fill(cr);
        return;
    }
    if (!reel_is_near(reel_box_grown(reel_pose_box(pose, path->bounds), width))) {
        stroke_far(cr, figure);
        return;
    }
    trace_near(cr, path, pose);
    cairo_set_line_join(cr, is_box(path) ? CAIRO_LINE_JOIN_MITER : CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_width(cr, width);
    cairo_set_dash(cr, &dash, dash > 0, 0);
    cairo_stroke(cr);
}

cairo_surface_t *reel_image_surface(const reel_image *image)
{
    return cairo_image_surface_create_for_data((unsigned char *)image->pixels, CAIRO_FORMAT_ARGB32,
                                               image->width, image->height, image->width * 4);
}

// It may change the matrix.
static void set_image_source(cairo_t *cr, const reel_figure *figure)
{
    const reel_image *image = figure->placed.image;
    const reel_box box = *figure->placed.box;
    const reel_pose pose = figure->placed.pose;
    const reel_vec texel = {(box.right - box.left) / image->width, (box.bottom - box.top) / image->height};
    const double scale = reel_length(pose.axis);
    if (MAX(texel.x, texel.y) * scale > LARGEST_TEXEL &&
        MAX(box.right - box.left, box.bottom - box.top) * scale > REEL_MAX_SIDE) {
        g_autoptr(cairo_pattern_t) source = reel_far_image(figure);
        cairo_set_source(cr, source);
        return;
    }
    g_autoptr(cairo_surface_t) surface = reel_image_surface(image);
    cairo_transform(cr, &(cairo_matrix_t){pose.axis.x, pose.axis.y, -pose.axis.y, pose.axis.x, pose.origin.x,
                                          pose.origin.y});
    cairo_translate(cr, box.left, box.top);
    cairo_scale(cr, texel.x, texel.y);
    cairo_set_source_surface(cr, surface, 0, 0);
    if (MIN(texel.x, texel.y) * scale >= REEL_LEAST_BILINEAR_TEXEL)
        cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
}

void reel_image_draw(cairo_t *cr, const reel_figure *figure, double opacity)
{
    cairo_save(cr);
    trace_box(cr, figure->area, *figure->placed.box, figure->placed.pose);
    cairo_clip(cr);
    set_image_source(cr, figure);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_paint_with_alpha(cr, opacity);
    cairo_restore(cr);
}
