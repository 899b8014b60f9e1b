#include "physics/step.h"

typedef struct brake_args {
    reel_target to;
    double in;
} brake_args;

static const reel_field brake_fields[] = {
    REEL_FIELD(target, brake_args, to, .shorthand = true, .required = true, .doc = "Where to stop."),
    REEL_FIELD(seconds, brake_args, in, .initial = "1", .min = 0.001, .max = INFINITY,
               .doc = "How long it takes if it starts from rest."),
    {0},
};

// Slowing uniformly from speed v over distance d takes n = 2d / v ticks. After one of them, (1 - 1/n)^2 of
// the distance is left, and (1 - 1/n) of the speed.
static reel_flow brake_run(const void *data, reel_turn *turn)
{
    const brake_args *args = data;
    double goals[REEL_MAX_PROPERTIES], distance = 0, speed = 0;
    reel_target_values(&args->to, &turn->actor, goals);
    for (size_t i = 0; i < args->to.count; i++) {
        const reel_property *property = &turn->self->p[args->to.properties[i]];
        distance = hypot(distance, goals[i] - property->value);
        speed = hypot(speed, property->velocity);
    }
    const double ticks = speed > 0 ? 2 * distance / speed : args->in * turn->actor.scene->tick_rate;
    const double left = ticks > 1 + 1e-9 ? 1 - 1 / ticks : 0;
    for (size_t i = 0; i < args->to.count; i++) {
        reel_property *property = &turn->self->p[args->to.properties[i]];
        const double way = goals[i] - property->value;
        *property = (reel_property){goals[i] - way * left * left, left > 0 ? 2 * way / ticks * left : 0};
        reel_mark(&turn->self->driven, args->to.properties[i]);
    }
    return REEL_CONTINUE;
}

const reel_step_type reel_step_brake = {
    .kind = {"brake", "Takes over the velocity, slows uniformly, and stops exactly on the target.",
             brake_fields, sizeof(brake_args)},
    .run = brake_run,
};
