#include "physics/collisions.h"

static const reel_field collide_fields[] = {
    REEL_FIELD(bodies, reel_collide_args, with, .shorthand = true, .initial = "all",
               .doc = "What to collide with. `all` leaves out texts and bodies that have a parent."),
    REEL_FIELD(formula, reel_collide_args, bounce, .initial = "1",
               .doc =
                   "The share of the closing speed that is kept. Where two bodies differ, the lower counts."),
    {0},
};

static reel_flow collide_run(const void *data, reel_turn *turn)
{
    const reel_collide_args *args = data;
    reel_collisions_ask(turn->collisions, &turn->actor, &args->with,
                        fabs(reel_turn_eval(turn, &args->bounce)));
    return REEL_WAIT;
}

static reel_move_place collide_place_move(const void *args G_GNUC_UNUSED)
{
    return REEL_MOVE_BEFORE;
}

const reel_step_type reel_step_collide = {
    .kind = {"collide",
             "Separates circles, rectangles and convex polygons, and exchanges their momentum by `mass`. "
             "Nothing passes "
             "through at speed, and nothing is set spinning. A held body pushes others aside, and only a "
             "`fixed` one stops it.",
             collide_fields, sizeof(reel_collide_args)},
    .run = collide_run,
    .places_move = collide_place_move,
    .runs_while_held = true,
};
