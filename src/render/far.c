#include "render/far.h"

enum { MOST_HALVINGS = 30, SAMPLES_A_TEXEL = 16, WIDEST_SAMPLE = 64 };
/// How far a line may stray from its curve: in pixels, and as the share of a coordinate that rounding spoils.
static const double flat_enough = 0.03, rounding = 1e-14;

typedef struct tracer {
    cairo_t *cr;
    reel_box fence;
    reel_vec middle; ///< Of the fence,
    double reach;    ///< and how far its corners are from there.
    reel_vec last;
    double half_width; ///< 0 traces the lines themselves, and more the stroke around them.
    double dash, travelled;
} tracer;

/// A Bézier curve, or with a radius a circle about the first point.
typedef struct bend {
    reel_vec points[4];
    double radius;
} bend;

static void line_to(tracer *t, reel_vec to);

static double distance(reel_vec a, reel_vec b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

// How far along the line from @p from to @p to it comes nearest to @p point. Nothing is squared, lest it
// overflow.
static double along(reel_vec from, reel_vec to, reel_vec point)
{
    const double length = distance(from, to);
    return length > 0 ? reel_dot(reel_sub(point, from), reel_mul(reel_sub(to, from), 1 / length)) : 0;
}

static double distance_to_line(reel_vec from, reel_vec to, reel_vec point)
{
    return distance(point,
                    reel_between(from, to, reel_clamp(along(from, to, point) / distance(from, to), 0, 1)));
}

static tracer tracer_for(cairo_t *cr, reel_area area)
{
    const reel_box fence = reel_box_grown((reel_box){area.left, area.top, area.right, area.bottom}, 2);
    const reel_vec middle = {(fence.left + fence.right) / 2, (fence.top + fence.bottom) / 2};
    return (tracer){cr, fence, middle, distance(middle, (reel_vec){fence.left, fence.top})};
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

static void start_at(tracer *t, reel_vec at)
{
    cairo_new_sub_path(t->cr);
    t->last = at;
    t->travelled = 0;
    line_to(t, at);
}

// On a circle, `at` is the angle.
static reel_vec point_on(const bend *b, double at)
{
    const reel_vec *p = b->points;
    if (b->radius > 0)
        return reel_add(p[0], (reel_vec){b->radius * cos(at), b->radius * sin(at)});
    const reel_vec middle = reel_between(p[1], p[2], at);
    return reel_between(reel_between(reel_between(p[0], p[1], at), middle, at),
                        reel_between(middle, reel_between(p[2], p[3], at), at), at);
}

// Only the pieces whose edge may pass through the fence are followed closely.
static void bend_to(tracer *t, const bend *b, double from, double to, int halvings)
{
    const double half = (from + to) / 2;
    const reel_vec end = point_on(b, to);
    const double bulge = distance(point_on(b, half), reel_between(t->last, end, 0.5));
    const double size = fabs(end.x) + fabs(end.y) + fabs(b->points[0].x) + fabs(b->points[0].y);
    // An S has no bulge until it is cut up.
    if (halvings < 2 ||
        (halvings < MOST_HALVINGS && bulge > flat_enough + size * rounding &&
         fabs(distance_to_line(t->last, end, t->middle) - t->half_width) < t->reach + 2 * bulge)) {
        bend_to(t, b, from, half, halvings + 1);
        bend_to(t, b, half, to, halvings + 1);
    } else {
        line_to(t, end);
    }
}

// All of these wind the same way, so together they fill as the whole stroke.
static void surround(const tracer *t, reel_vec from, reel_vec to)
{
    const reel_box bounds = reel_box_with(reel_box_around(from, 0, 0), to);
    if (!reel_boxes_meet(reel_box_grown(bounds, 2 * t->half_width), t->fence))
        return;
    tracer edge = {t->cr, t->fence, t->middle, t->reach};
    const double side = atan2(to.y - from.y, to.x - from.x) - G_PI / 2;
    const bend head = {{to}, t->half_width}, tail = {{from}, t->half_width};
    start_at(&edge, point_on(&tail, side));
    line_to(&edge, point_on(&head, side));
    bend_to(&edge, &head, side, side + G_PI, 0);
    line_to(&edge, point_on(&tail, side + G_PI));
    bend_to(&edge, &tail, side + G_PI, side + 2 * G_PI, 0);
}

static void surround_dashes(tracer *t, reel_vec from, reel_vec to)
{
    const double length = distance(from, to), period = 2 * t->dash, margin = t->reach + t->half_width;
    if (length == 0)
        return;
    const double nearest = along(from, to, t->middle);
    const double earliest = reel_clamp(nearest - margin, 0, length),
                 latest = reel_clamp(nearest + margin, 0, length);
    const double first = earliest - fmod(t->travelled + earliest, period);
    for (int i = 0; i * period <= MIN(latest - first, 2 * margin + period); i++) {
        const double start = fmax(first + i * period, 0), end = fmin(first + i * period + t->dash, length);
        if (start < end)
            surround(t, reel_between(from, to, start / length), reel_between(from, to, end / length));
    }
    t->travelled += length;
}

static void line_to(tracer *t, reel_vec to)
{
    if (t->half_width == 0)
        fenced_line(t->cr, t->fence, t->last, to, 0);
    else if (t->dash > 0)
        surround_dashes(t, t->last, to);
    else
        surround(t, t->last, to);
    t->last = to;
}

void reel_far_path(cairo_t *cr, reel_area area, const reel_path *path, reel_pose pose, double width,
                   double dash)
{
    tracer t = tracer_for(cr, area);
    t.half_width = width / 2;
    t.dash = dash;
    reel_vec start = {0, 0};
    for (const reel_knot *knot = path->knots; knot < path->knots + path->count; knot++) {
        const reel_vec at = knot->kind == REEL_CLOSE ? start : reel_pose_apply(pose, knot->at);
        if (knot->kind == REEL_START) {
            start = at;
            start_at(&t, at);
        } else if (knot->kind == REEL_CONTROL) {
            const bend curve = {
                {t.last, at, reel_pose_apply(pose, knot[1].at), reel_pose_apply(pose, knot[2].at)}};
            bend_to(&t, &curve, 0, 1, 0);
            knot += 2;
        } else {
            line_to(&t, at);
        }
    }
}

void reel_far_circle(cairo_t *cr, reel_area area, reel_vec centre, double radius)
{
    tracer t = tracer_for(cr, area);
    const bend circle = {{centre}, radius};
    start_at(&t, point_on(&circle, 0));
    bend_to(&t, &circle, 0, 2 * G_PI, 0);
}

// Between the centres of the four nearest texels, as Cairo's own filter does it.
static uint32_t sample(const reel_image *image, reel_vec share)
{
    const double x = reel_clamp(share.x * image->width - 0.5, 0, image->width - 1),
                 y = reel_clamp(share.y * image->height - 0.5, 0, image->height - 1);
    const uint32_t *above = image->pixels + (size_t)y * (size_t)image->width,
                   *below = image->pixels + (size_t)ceil(y) * (size_t)image->width;
    const int left = (int)x, right = (int)ceil(x);
    uint32_t pixel = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const double upper = reel_mix(above[left] >> shift & 255, above[right] >> shift & 255, x - left),
                     lower = reel_mix(below[left] >> shift & 255, below[right] >> shift & 255, x - left);
        pixel |= (uint32_t)(reel_mix(upper, lower, y - floor(y)) + 0.5) << shift;
    }
    return pixel;
}

cairo_pattern_t *reel_far_image(const reel_figure *figure)
{
    const reel_image *image = figure->placed.image;
    const reel_area area = figure->area;
    const reel_box box = *figure->placed.box;
    const reel_pose pose = figure->placed.pose;
    const double scale = hypot(pose.axis.x, pose.axis.y);
    const reel_pose turn = {reel_pose_apply(pose, (reel_vec){box.left, box.top}),
                            reel_mul(pose.axis, 1 / scale)};
    const reel_vec size = {(box.right - box.left) * scale, (box.bottom - box.top) * scale};
    // Large texels blend so slowly that Cairo can fill in between a few samples.
    const int step = (int)reel_clamp(MIN(size.x / image->width, size.y / image->height) / SAMPLES_A_TEXEL, 1,
                                     WIDEST_SAMPLE);
    const int columns = (area.right - area.left) / step + 3, rows = (area.bottom - area.top) / step + 3;
    const reel_vec corner = {area.left - step, area.top - step};
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, columns, rows);
    uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(surface);
    for (int row = 0; pixels && row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            const reel_vec at =
                reel_pose_undo(turn, reel_add(corner, reel_mul((reel_vec){column + 0.5, row + 0.5}, step)));
            *pixels++ = sample(image, (reel_vec){at.x / size.x, at.y / size.y});
        }
    }
    cairo_surface_mark_dirty(surface);
    cairo_pattern_t *source = cairo_pattern_create_for_surface(surface);
    cairo_surface_destroy(surface);
    cairo_pattern_set_matrix(
        source, &(cairo_matrix_t){1.0 / step, 0, 0, 1.0 / step, -corner.x / step, -corner.y / step});
    return source;
}
