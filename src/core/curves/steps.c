// CSS's steps(), step-start and step-end.
#include <math.h>

#include "core/curves/family.h"

enum { COUNT, POSITION };
enum { JUMP_START = 1, JUMP_END = 2 };

static const reel_curve_constant positions[] = {
    {"jump-start", JUMP_START},
    {"jump-end", JUMP_END},
    {"jump-none", 0},
    {"jump-both", JUMP_START | JUMP_END},
    {"start", JUMP_START},
    {"end", JUMP_END},
    {0},
};

static const reel_curve_param params[] = {
    [COUNT] = {"count", NAN, 1, 1e6, "How many equal intervals the value holds for."},
    [POSITION] = {"position", JUMP_END, .doc = "Which ends have a jump.", .kind = REEL_PARAM_WORD,
                  .constants = positions},
    {0},
};

static const reel_curve_preset keywords[] = {
    {"step-start", {1, JUMP_START}}, {"step-end", {1, JUMP_END}}, {0}};

typedef struct stairs {
    double count, first, jumps;
} stairs;

static double steps_shape(const void *data, double share)
{
    const stairs *s = data;
    return fmin((floor(share * s->count + REEL_CURVE_SLACK) + s->first) / s->jumps, 1);
}

static bool steps_build(const reel_curve_args *args, reel_curve *curve)
{
    const int position = (int)args->value[POSITION];
    stairs *s = reel_arena_array(args->arena, stairs, 1);
    s->count = args->value[COUNT];
    s->first = position & JUMP_START ? 1 : 0;
    s->jumps = s->count - 1 + s->first + (position & JUMP_END ? 1 : 0);
    if (s->count != floor(s->count))
        return reel_curve_fail(args->text, args->given[COUNT],
                               "steps() cannot count fractions; give it a whole number");
    if (s->jumps == 0)
        return reel_curve_fail(args->text, args->given[COUNT],
                               "one step with jump-none never moves; give it 2 or more");
    reel_curve_make_tween(curve, steps_shape, s);
    return true;
}

const reel_curve_family reel_curve_steps = {
    .name = "steps",
    .example = "steps(5, jump-end)",
    .params = params,
    .positional = 2,
    .keywords = keywords,
    .build = steps_build,
};
