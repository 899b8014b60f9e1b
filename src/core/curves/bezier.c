// CSS's cubic-bezier() and the keywords that stand for one.
#include <math.h>

#include "core/curves/family.h"

enum { X1, Y1, X2, Y2 };

static const reel_curve_param params[] = {
    [X1] = {"x1", NAN, 0, 1, "The first control point's time."},
    [Y1] = {"y1", NAN, -1e6, 1e6, "The first control point's progress."},
    [X2] = {"x2", NAN, 0, 1, "The second control point's time."},
    [Y2] = {"y2", NAN, -1e6, 1e6, "The second control point's progress."},
    {0},
};

static const reel_curve_preset keywords[] = {
    {"ease", {0.25, 0.1, 0.25, 1}},
    {"ease-in", {0.42, 0, 1, 1}},
    {"ease-out", {0, 0, 0.58, 1}},
    {"ease-in-out", {0.42, 0, 0.58, 1}},
    {0},
};

enum { SPANS = 32, MOST_ITERATIONS = 60 };

typedef struct cubic {
    double a, b, c; ///< Of t^3, t^2 and t.
} cubic;

typedef struct bezier {
    cubic x, y;
    double knots[SPANS + 1]; ///< The t at which x is i / SPANS.
} bezier;

static cubic cubic_through(double first, double second)
{
    return (cubic){1 + 3 * (first - second), 3 * (second - 2 * first), 3 * first};
}

static double cubic_at(const cubic *p, double t)
{
    return ((p->a * t + p->b) * t + p->c) * t;
}

// Newton's method, halving the bracket instead where the curve is too flat for it.
static double solve(const cubic *p, double wanted, double t, double low, double high)
{
    for (int i = 0; i < MOST_ITERATIONS; i++) {
        const double error = cubic_at(p, t) - wanted;
        if (fabs(error) < 1e-14)
            break;
        if (error < 0)
            low = t;
        else
            high = t;
        t -= error / ((3 * p->a * t + 2 * p->b) * t + p->c);
        if (!(t > low && t < high))
            t = (low + high) / 2;
    }
    return t;
}

static double bezier_shape(const void *data, double share)
{
    const bezier *curve = data;
    if (share >= 1)
        return 1;
    const int span = (int)(share * SPANS);
    const double low = curve->knots[span], high = curve->knots[span + 1];
    return cubic_at(&curve->y,
                    solve(&curve->x, share, low + (high - low) * (share * SPANS - span), low, high));
}

static bool bezier_build(const reel_curve_args *args, reel_curve *curve)
{
    bezier *shape = reel_arena_array(args->arena, bezier, 1);
    shape->x = cubic_through(args->value[X1], args->value[X2]);
    shape->y = cubic_through(args->value[Y1], args->value[Y2]);
    for (int i = 0; i <= SPANS; i++)
        shape->knots[i] = solve(&shape->x, (double)i / SPANS, (double)i / SPANS, 0, 1);
    reel_curve_make_tween(curve, bezier_shape, shape);
    return true;
}

const reel_curve_family reel_curve_bezier = {
    .name = "cubic-bezier",
    .example = "cubic-bezier(0.2, 0.8, 0.2, 1)",
    .params = params,
    .positional = 4,
    .keywords = keywords,
    .build = bezier_build,
};
