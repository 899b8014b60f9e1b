#include "render/pen.h"

#include "core/hash.h"

/// Past this, squares overflow.
static const double farthest = 1e100;

static uint64_t hash_numbers(uint64_t hash, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = reel_hash_number(hash, numbers[i]);
    return hash;
}

static uint64_t hash_pose(uint64_t hash, reel_pose pose)
{
    return hash_numbers(hash, (const double[]){pose.origin.x, pose.origin.y, pose.axis.x, pose.axis.y}, 4);
}

static double scale_of(const reel_pen *pen)
{
    return pen->pose.axis.y == 0 ? fabs(pen->pose.axis.x) : hypot(pen->pose.axis.x, pen->pose.axis.y);
}

static void append(const reel_pen *pen, reel_figure *figure)
{
    const reel_area area = figure->area;
    figure->shape =
        reel_hash(figure->shape + figure->kind, (uint64_t)area.left << 48 | (uint64_t)area.top << 32 |
                                                    (uint64_t)area.right << 16 | (uint64_t)area.bottom);
    if (area.left < area.right && area.top < area.bottom)
        g_array_append_vals(pen->picture->figures, figure, 1);
}

static void add(const reel_pen *pen, reel_figure *figure, reel_box bounds, reel_color color)
{
    if (!isfinite(bounds.left + bounds.top + bounds.right + bounds.bottom + color.red + color.green +
                  color.blue + color.alpha)) {
        pen->picture->faulty = true;
        return;
    }
    const reel_area clip = pen->clip;
    color.alpha = MIN(color.alpha, 1) * pen->opacity;
    figure->pixel = reel_color_pixel(color);
    figure->weight = pen->edge_weight;
    figure->area = (reel_area){(int)reel_clamp(bounds.left - 0.5, clip.left, clip.right),
                               (int)reel_clamp(bounds.top - 0.5, clip.top, clip.bottom),
                               (int)reel_clamp(bounds.right + 1.5, clip.left, clip.right),
                               (int)reel_clamp(bounds.bottom + 1.5, clip.top, clip.bottom)};
    figure->is_clipped = bounds.left < clip.left || bounds.top < clip.top || bounds.right > clip.right ||
                         bounds.bottom > clip.bottom;
    if (figure->pixel >> 24)
        append(pen, figure);
}

void reel_pen_wash(const reel_pen *pen, reel_color color, double share)
{
    reel_figure figure = {REEL_FIGURE_WASH, pen->clip, reel_color_pixel(color),
                          (uint32_t)(reel_clamp(share, 0, 1) * 255 + 0.5)};
    if (figure.weight)
        append(pen, &figure);
}

void reel_pen_trail(const reel_pen *pen, const reel_trail *trail, double share)
{
    append(pen, &(reel_figure){REEL_FIGURE_TRAIL, pen->clip, .ghosts = {trail, share}});
}

void reel_pen_circle(const reel_pen *pen, reel_vec centre, double radius, reel_ink ink)
{
    const double scale = scale_of(pen);
    double outer = (radius + ink.width / 2) * scale,
           inner = ink.width > 0 ? (radius - ink.width / 2) * scale : 0;
    if (outer <= 0)
        return;
    // A dot smaller than a pixel is drawn as a fainter one of that size, so that it does not twinkle.
    if (outer < 1) {
        ink.color.alpha *= outer * outer;
        outer = 1;
    }
    outer = outer > farthest ? farthest : outer;
    centre = reel_pose_apply(pen->pose, centre);
    reel_figure figure = {REEL_FIGURE_DISC, .disc = {centre, outer, inner < 0.5 ? 0 : inner}};
    figure.shape = hash_numbers(0, (const double[]){centre.x, centre.y, outer, inner}, 4);
    add(pen, &figure, reel_box_around(centre, 2 * outer, 2 * outer), ink.color);
}

void reel_pen_path(const reel_pen *pen, const reel_path *path, reel_ink ink)
{
    const double scale = scale_of(pen), width = ink.width * scale;
    if (path->count == 0 || scale == 0 || width < 0)
        return;
    reel_figure figure = {REEL_FIGURE_PATH,
                          .outline = {path, pen->pose, width, ink.dashed ? MAX(3 * width, 2) : 0}};
    figure.shape = hash_pose(reel_hash_number(path->hash + ink.dashed, width), pen->pose);
    add(pen, &figure, reel_box_grown(reel_pose_box(pen->pose, path->bounds), width), ink.color);
}

static void draw_knots(const reel_pen *pen, const reel_knot *knots, size_t count, reel_ink ink)
{
    const reel_path path = reel_path_of(knots, count);
    reel_pen_path(pen, reel_arena_copy(pen->picture->arena, &path, sizeof path), ink);
}

void reel_pen_points(const reel_pen *pen, const reel_vec *points, size_t count, bool closed, reel_ink ink)
{
    reel_knot *knots = reel_arena_array(pen->picture->arena, reel_knot, count + 1);
    for (size_t i = 0; i < count; i++)
        knots[i] = (reel_knot){i ? REEL_LINE : REEL_START, points[i]};
    knots[count].kind = REEL_CLOSE;
    draw_knots(pen, knots, count + closed, ink);
}

// Each strip of pixels gets the part of the line that reaches it. Strips do not overlap, so no join shows.
void reel_pen_graph(const reel_pen *pen, const reel_vec *points, size_t count, reel_ink ink)
{
    enum { STRIP = 2 * REEL_TILE };
    if (ink.dashed || pen->picture->is_vector || count < 2) {
        reel_pen_points(pen, points, count, false, ink);
        return;
    }
    const double reach = ink.width * scale_of(pen) + 1;
    reel_pen strip = *pen;
    size_t first = 0, last = 1;
    for (int left = pen->clip.left / STRIP * STRIP; left < pen->clip.right; left += STRIP) {
        while (first + 2 < count && reel_pose_apply(pen->pose, points[first + 1]).x < left - reach)
            first++;
        while (last + 1 < count && reel_pose_apply(pen->pose, points[last]).x < left + STRIP + reach)
            last++;
        strip.clip = reel_area_within(pen->clip, (reel_area){left, 0, left + STRIP, G_MAXINT});
        reel_pen_points(&strip, points + first, last - first + 1, false, ink);
    }
}

void reel_pen_line(const reel_pen *pen, reel_vec from, reel_vec to, reel_ink ink)
{
    if (ink.width != 0)
        reel_pen_points(pen, (const reel_vec[]){from, to}, 2, false, ink);
}

void reel_pen_box(const reel_pen *pen, reel_box box, double corner, reel_ink ink)
{
    // How far along its tangent a Bézier's control point makes it a quarter circle.
    const double handle = 0.5522847498;
    const reel_vec corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    corner = MIN(corner, MIN(box.right - box.left, box.bottom - box.top) / 2);
    if (corner <= 0) {
        if (box.right >= box.left && box.bottom >= box.top)
            reel_pen_points(pen, corners, 4, true, ink);
        return;
    }
    reel_knot *knots = reel_arena_array(pen->picture->arena, reel_knot, 17);
    reel_vec back = {0, corner};
    for (size_t i = 0; i < 4; i++, back = reel_across(back)) {
        const reel_vec on = reel_mul(reel_across(back), -1);
        knots[4 * i] = (reel_knot){i ? REEL_LINE : REEL_START, reel_add(corners[i], back)};
        knots[4 * i + 1] = (reel_knot){REEL_CONTROL, reel_add(corners[i], reel_mul(back, 1 - handle))};
        knots[4 * i + 2] = (reel_knot){REEL_CONTROL, reel_add(corners[i], reel_mul(on, 1 - handle))};
        knots[4 * i + 3] = (reel_knot){REEL_LINE, reel_add(corners[i], on)};
    }
    knots[16].kind = REEL_CLOSE;
    draw_knots(pen, knots, 17, ink);
}

void reel_pen_image(const reel_pen *pen, const reel_image *image, reel_box box)
{
    const double scale = scale_of(pen);
    if ((box.right - box.left) * scale < 0.05 || (box.bottom - box.top) * scale < 0.05)
        return;
    reel_figure figure = {
        REEL_FIGURE_IMAGE,
        .placed = {image, reel_arena_copy(pen->picture->arena, &box, sizeof box), pen->pose}};
    figure.shape = hash_pose(
        hash_numbers(image->hash, (const double[]){box.left, box.top, box.right, box.bottom}, 4), pen->pose);
    add(pen, &figure, reel_pose_box(pen->pose, box), reel_rgb(0xFFFFFF));
}
