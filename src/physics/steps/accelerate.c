#include "physics/step.h"

typedef struct accelerate_args {
    reel_pair by;
} accelerate_args;

static const reel_field accelerate_fields[] = {
    REEL_FIELD(pair, accelerate_args, by, .shorthand = true, .required = true,
               .doc = "`[ax, ay]`, in units a tick, each tick."),
    {0},
};

static reel_flow accelerate_run(const void *data, reel_turn *turn)
{
    const reel_vec by = reel_pair_eval(&((const accelerate_args *)data)->by, &turn->actor.scope);
    reel_turn_pull(turn, REEL_X, by.x);
    reel_turn_pull(turn, REEL_Y, by.y);
    return REEL_CONTINUE;
}

const reel_step_type reel_step_accelerate = {
    .kind = {"accelerate", "Adds to `vx` and `vy`.", accelerate_fields, sizeof(accelerate_args)},
    .run = accelerate_run,
};
