// Robert Penner's easings, by their easings.net names. Each is written as its ease-in: the ease-out is that
// turned half a turn, and the in-out is one after the other.
#include <math.h>

#include "core/curves/family.h"

typedef double ease_in(double u);

static double sine(double u)
{
    return 1 - cos(u * G_PI / 2);
}

static double quad(double u)
{
    return u * u;
}

static double cubic(double u)
{
    return u * u * u;
}

static double quart(double u)
{
    return quad(quad(u));
}

static double quint(double u)
{
    return quart(u) * u;
}

static double expo(double u)
{
    return exp2(10 * u - 10);
}

static double circ(double u)
{
    return 1 - sqrt(1 - u * u);
}

// The pull that overshoots by 10%.
#define BACK_PULL 1.70158

static double back(double u)
{
    return u * u * (u + BACK_PULL * (u - 1));
}

static double back_half(double u)
{
    return u * u * (u + BACK_PULL * 1.525 * (u - 1));
}

static double elastic(double u)
{
    return expo(u) * cos(2 * G_PI * (u - 1) / 0.3);
}

static double elastic_half(double u)
{
    return expo(u) * cos(2 * G_PI * (u - 1) / 0.45);
}

// A fall that takes one unit of time, then three arcs, each a quarter as high as the last; run backwards.
static double bounce(double u)
{
    const double time = (1 - u) * 2.75;
    if (time < 1)
        return 1 - quad(time);
    if (time < 2)
        return 1.0 / 4 - quad(time - 1.5);
    return time < 2.5 ? 1.0 / 16 - quad(time - 2.25) : 1.0 / 64 - quad(time - 2.625);
}

typedef struct easing {
    ease_in *whole, *half; ///< Back and Elastic are retuned for their in-out form.
} easing;

enum { SINE, QUAD, CUBIC, QUART, QUINT, EXPO, CIRC, BACK, ELASTIC, BOUNCE };

static const easing easings[] = {
    [SINE] = {sine, sine},       [QUAD] = {quad, quad},      [CUBIC] = {cubic, cubic},
    [QUART] = {quart, quart},    [QUINT] = {quint, quint},   [EXPO] = {expo, expo},
    [CIRC] = {circ, circ},       [BACK] = {back, back_half}, [ELASTIC] = {elastic, elastic_half},
    [BOUNCE] = {bounce, bounce},
};

// Expo and Elastic only come near 0, so the ends are pinned.
static double pinned(ease_in *ease, double u)
{
    return u <= 0 ? 0 : u >= 1 ? 1 : ease(u);
}

static double in_shape(const void *data, double share)
{
    return pinned(((const easing *)data)->whole, share);
}

static double out_shape(const void *data, double share)
{
    return 1 - in_shape(data, 1 - share);
}

static double in_out_shape(const void *data, double share)
{
    ease_in *half = ((const easing *)data)->half;
    return share < 0.5 ? pinned(half, 2 * share) / 2 : 1 - pinned(half, 2 - 2 * share) / 2;
}

enum { IN, OUT, IN_OUT };

static reel_tween_shape *const shapes[] = {[IN] = in_shape, [OUT] = out_shape, [IN_OUT] = in_out_shape};

// clang-format off
#define FORMS(name, index) \
    {"easeIn" name, {index, IN}}, {"easeOut" name, {index, OUT}}, {"easeInOut" name, {index, IN_OUT}}
// clang-format on

static const reel_curve_preset keywords[] = {
    FORMS("Sine", SINE),
    FORMS("Quad", QUAD),
    FORMS("Cubic", CUBIC),
    FORMS("Quart", QUART),
    FORMS("Quint", QUINT),
    FORMS("Expo", EXPO),
    FORMS("Circ", CIRC),
    FORMS("Back", BACK),
    FORMS("Elastic", ELASTIC),
    FORMS("Bounce", BOUNCE),
    {0},
};

static bool penner_build(const reel_curve_args *args, reel_curve *curve)
{
    reel_curve_make_tween(curve, shapes[(int)args->value[1]], &easings[(int)args->value[0]]);
    return true;
}

const reel_curve_family reel_curve_penner = {.keywords = keywords, .build = penner_build};
