#include "physics/step.h"

typedef struct ease_args {
    reel_target to;
    reel_formula rate;
} ease_args;

static const reel_field ease_fields[] = {
    REEL_FIELD(target, ease_args, to, .shorthand = true, .required = true, .doc = "What to approach."),
    REEL_FIELD(formula, ease_args, rate, .initial = "0.05", .min = 0, .max = 1,
               .doc = "The share of the remaining distance covered each tick."),
    {0},
};

// Speed is proportional to distance, so the body slows as it nears and never overshoots.
static reel_flow ease_run(const void *data, reel_turn *turn)
{
    const ease_args *args = data;
    const double rate = reel_turn_eval(turn, &args->rate);
    double goals[REEL_MAX_PROPERTIES];
    reel_target_values(&args->to, &turn->actor, goals);
    for (size_t i = 0; i < args->to.count; i++) {
        double *value = &turn->self->p[args->to.properties[i]].value;
        *value += (goals[i] - *value) * rate;
    }
    return REEL_CONTINUE;
}

const reel_step_type reel_step_ease = {
    .kind = {"ease", "Covers a share of the distance to a target. Velocities are untouched.", ease_fields,
             sizeof(ease_args)},
    .run = ease_run,
};
