#include "physics/step.h"

typedef struct set_args {
    reel_list values;
} set_args;

static const reel_field set_fields[] = {
    REEL_FIELD(assignments, set_args, values, .required = true,
               .doc = "Such as `{x: 0, vy: -10, color: red}`."),
    {0},
};

static void assign(reel_turn *turn, size_t slot, int property, double value)
{
    double *place = (double *)turn->self + slot;
    if (property >= 0 && *place != value)
        reel_mark(&turn->self->jumped, property);
    *place = value;
}

static reel_flow set_run(const void *data, reel_turn *turn)
{
    const reel_list *values = &((const set_args *)data)->values;
    const reel_assignment *assignments = values->items;
    for (const reel_assignment *next = assignments; next < assignments + values->count; next++) {
        if (!next->color) {
            assign(turn, next->slot, next->property, reel_turn_eval(turn, &next->value));
            continue;
        }
        const reel_color color = reel_paint_eval(next->color, &turn->actor.scope);
        const double channels[] = {color.red, color.green, color.blue, color.alpha};
        for (int i = 0; i < 4; i++)
            assign(turn, REEL_VALUE_SLOT(REEL_RED + i), REEL_RED + i, channels[i]);
    }
    return REEL_CONTINUE;
}

const reel_step_type reel_step_set = {
    .kind =
        {"set",
         "Assigns properties, velocities or state, in order. Frames between ticks do not smooth these jumps.",
         set_fields, sizeof(set_args), .takes_whole_value = true},
    .run = set_run,
};
