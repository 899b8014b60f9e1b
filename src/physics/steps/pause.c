#include "physics/step.h"

typedef struct pause_args {
    reel_formula condition;
} pause_args;

static const reel_field pause_fields[] = {
    REEL_KEY("while", formula, pause_args, condition, .shorthand = true, .initial = "true",
             .doc = "The condition."),
    {0},
};

static reel_flow pause_run(const void *data, reel_turn *turn)
{
    return reel_turn_eval(turn, &((const pause_args *)data)->condition) != 0 ? REEL_STOP : REEL_CONTINUE;
}

const reel_step_type reel_step_pause = {
    .kind = {"pause", "Skips the later steps while a formula is true.", pause_fields, sizeof(pause_args)},
    .run = pause_run,
};
