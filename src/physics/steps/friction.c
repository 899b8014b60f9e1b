#include "physics/step.h"

typedef struct friction_args {
    reel_pair keep; ///< With one factor, y is not given.
} friction_args;

static bool read_factors(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    reel_type_pair.omit(value);
    return node->kind == REEL_LIST ? reel_type_pair.read(compiler, field, node, value)
                                   : reel_type_formula.read(compiler, field, node, &((reel_pair *)value)->x);
}

static const reel_type reel_type_factors = {
    "formula, or two", "{\"anyOf\":[" REEL_NUMBER_SCHEMA "," REEL_PAIR_SCHEMA "]}", read_factors};

static const reel_field friction_fields[] = {
    REEL_FIELD(factors, friction_args, keep, .shorthand = true, .initial = "0.95",
               .doc = "The share of every velocity that is kept; as `[fx, fy]`, of `vx` and `vy` alone."),
    {0},
};

static reel_flow friction_run(const void *data, reel_turn *turn)
{
    const friction_args *args = data;
    reel_property *properties = turn->self->p;
    const reel_vec keep = reel_pair_eval(&args->keep, &turn->actor.scope);
    if (reel_formula_given(&args->keep.y)) {
        properties[REEL_X].velocity *= keep.x;
        properties[REEL_Y].velocity *= keep.y;
        return REEL_CONTINUE;
    }
    for (size_t i = 0; i < turn->actor.body->property_count; i++)
        properties[i].velocity *= keep.x;
    return REEL_CONTINUE;
}

const reel_step_type reel_step_friction = {
    .kind = {"friction", "Multiplies velocities.", friction_fields, sizeof(friction_args)},
    .run = friction_run,
};
