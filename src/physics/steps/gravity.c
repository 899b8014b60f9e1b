#include "physics/step.h"

typedef struct gravity_args {
    reel_formula by;
} gravity_args;

static const reel_field gravity_fields[] = {
    REEL_FIELD(formula, gravity_args, by, .shorthand = true, .initial = "0.5",
               .doc = "Units a tick, each tick."),
    {0},
};

static reel_flow gravity_run(const void *data, reel_turn *turn)
{
    const gravity_args *args = data;
    reel_turn_pull(turn, REEL_Y, reel_turn_eval(turn, &args->by));
    return REEL_CONTINUE;
}

const reel_step_type reel_step_gravity = {
    .kind = {"gravity", "Adds to `vy`.", gravity_fields, sizeof(gravity_args)},
    .run = gravity_run,
};
