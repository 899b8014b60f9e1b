#include "physics/step.h"

static reel_flow move_run(const void *args G_GNUC_UNUSED, reel_turn *turn)
{
    // Last tick's set stands in for steps that come after this one.
    const uint64_t driven = (uint64_t)turn->self->driven | (uint64_t)turn->before->driven;
    reel_property *properties = turn->self->p;
    for (size_t i = 0; i < turn->actor.body->property_count; i++) {
        if (!(driven >> i & 1))
            properties[i].value += properties[i].velocity;
    }
    turn->moved = (reel_vec){properties[REEL_X].velocity, properties[REEL_Y].velocity};
    return REEL_CONTINUE;
}

const reel_step_type reel_step_move = {
    .kind = {"move", "Adds each property's velocity to it.", (const reel_field[]){{0}}},
    .run = move_run,
};
