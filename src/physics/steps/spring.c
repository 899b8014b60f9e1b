#include "physics/step.h"

typedef struct spring_args {
    reel_target to;
    reel_formula k, length;
} spring_args;

static const reel_field spring_fields[] = {
    REEL_FIELD(target, spring_args, to, .shorthand = true, .required = true, .doc = "What it is tied to."),
    REEL_FIELD(formula, spring_args, k, .initial = "0.02",
               .doc = "The share of the distance added to the velocity each tick."),
    REEL_FIELD(formula, spring_args, length, .initial = "0", .min = 0, .max = INFINITY,
               .doc = "Its length at rest: the target is the point that far from `to`, toward the body."),
    {0},
};

static void hold_off(const reel_target *to, const reel_property *properties, double length, double *goals)
{
    double square = 0;
    for (size_t i = 0; i < to->count; i++) {
        const double offset = properties[to->properties[i]].value - goals[i];
        square += offset * offset;
    }
    if (square == 0) {
        goals[to->count > 1 && to->properties[1] == REEL_X] += length;
        return;
    }
    for (size_t i = 0; i < to->count; i++)
        goals[i] += (properties[to->properties[i]].value - goals[i]) / sqrt(square) * length;
}

// Acceleration is proportional to distance, so the body overshoots; `friction` makes it settle.
static reel_flow spring_run(const void *data, reel_turn *turn)
{
    const spring_args *args = data;
    const double k = reel_turn_eval(turn, &args->k), length = reel_turn_eval(turn, &args->length);
    double goals[REEL_MAX_PROPERTIES];
    reel_target_values(&args->to, &turn->actor, goals);
    if (length != 0)
        hold_off(&args->to, turn->self->p, length, goals);
    for (size_t i = 0; i < args->to.count; i++) {
        reel_property *property = &turn->self->p[args->to.properties[i]];
        property->velocity += (goals[i] - property->value) * k;
    }
    return REEL_CONTINUE;
}

const reel_step_type reel_step_spring = {
    .kind = {"spring", "Adds a share of the distance to a target to the velocity.", spring_fields,
             sizeof(spring_args)},
    .run = spring_run,
};
