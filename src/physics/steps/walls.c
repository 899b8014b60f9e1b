#include "physics/step.h"

enum { CLAMP, LOOK_AHEAD, EXACT };
enum { MAX_BOUNCES_A_TICK = 64 };

typedef struct walls_args {
    reel_formula bounce;
    int mode;
    unsigned edges;
} walls_args;

static const reel_field walls_fields[] = {
    REEL_FIELD(formula, walls_args, bounce, .shorthand = true, .initial = "1",
               .doc = "The share of the speed that is kept. Its sign is ignored."),
    REEL_FIELD(choice, walls_args, mode, .initial = "clamp",
               .choices = REEL_CHOICES("clamp", "look_ahead", "exact"),
               .doc = "`clamp` puts a body that is past an edge back on it. `look_ahead` turns it if the "
                      "next move would "
                      "cross. `exact` bounces at the true moment of impact, and rests once a bounce lasts "
                      "under a tick."),
    REEL_FIELD(choices, walls_args, edges, .initial = "all",
               .choices = REEL_CHOICES("left", "top", "right", "bottom"), .doc = "Which edges are walls."),
    {0},
};

/// One axis. The walls are where the body's position may go; one that is off is infinitely far.
typedef struct lane {
    reel_property *property;
    double low, high, bounce;
    double was; ///< The position before this tick.
} lane;

// These give whether the body struck a wall; lying against one does not count.
static bool clamp(const lane *l)
{
    const double wall = l->property->value > l->high ? l->high : l->low;
    if (l->property->value <= l->high && l->property->value >= l->low)
        return false;
    *l->property = (reel_property){wall, l->property->velocity * -l->bounce};
    return l->was != wall;
}

static bool look_ahead(const lane *l)
{
    const double next = l->property->value + l->property->velocity;
    if (next <= l->high && next >= l->low)
        return false;
    l->property->velocity *= -l->bounce;
    return true;
}

// When a body that is `room` short of a wall reaches it, given its speed and acceleration toward it.
static double time_to_wall(double room, double speed, double pull)
{
    const double square = speed * speed + 2 * pull * room;
    if (isinf(room) || square < 0 || (speed <= 0 && pull <= 0))
        return INFINITY;
    return speed > 0 ? 2 * room / (speed + sqrt(square)) : (sqrt(square) - speed) / pull;
}

// Under a steady pull a, ticks that move by v lie on a parabola whose true speed goes from v - a/2 to v +
// a/2. The tick is replayed along it.
static bool exact(const lane *l, double moved, double pull)
{
    reel_property *property = l->property;
    if (property->value <= l->high && property->value >= l->low)
        return false;
    double at = reel_clamp(property->value - moved, l->low, l->high), speed = moved - pull / 2, left = 1;
    for (int bounces = 0; bounces < MAX_BOUNCES_A_TICK; bounces++) {
        const double to_high = time_to_wall(l->high - at, speed, pull),
                     to_low = time_to_wall(at - l->low, -speed, -pull);
        const double time = MIN(to_high, to_low), outward = to_high < to_low ? 1 : -1;
        if (time > left)
            break;
        at = outward > 0 ? l->high : l->low;
        speed = (speed + pull * time) * -l->bounce;
        left -= time;
        if (pull * outward > 0 && 2 * fabs(speed) <= fabs(pull) * (1 + 1e-9)) {
            *property = (reel_property){at, 0};
            return l->was != at;
        }
    }
    property->value = reel_clamp(at + (speed + pull * left / 2) * left, l->low, l->high);
    property->velocity += speed + pull * left - pull / 2 - moved;
    return true;
}

static reel_flow walls_run(const void *data, reel_turn *turn)
{
    const walls_args *args = data;
    const reel_box fence = reel_fence(turn->actor.scene, reel_turn_reach(turn), args->edges);
    const double bounce = fabs(reel_turn_eval(turn, &args->bounce));
    turn->self->walled = (unsigned)turn->self->walled | (args->edges & 15);
    for (int axis = REEL_X; axis <= REEL_Y; axis++) {
        const lane l = {&turn->self->p[axis], axis == REEL_X ? fence.left : fence.top,
                        axis == REEL_X ? fence.right : fence.bottom, bounce, turn->before->p[axis].value};
        // A pull that comes after this step is known from the tick before.
        const double pull = turn->self->pull[axis] != 0 ? turn->self->pull[axis] : turn->before->pull[axis];
        if (args->mode == CLAMP        ? clamp(&l)
            : args->mode == LOOK_AHEAD ? look_ahead(&l)
                                       : exact(&l, axis == REEL_X ? turn->moved.x : turn->moved.y, pull))
            turn->self->bounced = 1;
    }
    return REEL_CONTINUE;
}

static reel_move_place walls_place_move(const void *data)
{
    return ((const walls_args *)data)->mode == LOOK_AHEAD ? REEL_MOVE_AFTER : REEL_MOVE_BEFORE;
}

static bool walls_prepare(reel_compiler *compiler, void *args G_GNUC_UNUSED, reel_pos pos)
{
    return !reel_compiling_body(compiler)->parent.body ||
           reel_fail_at(compiler->error, pos,
                        "a body with a parent moves in that body's frame, which has no walls; "
                        "give 'walls' to the parent");
}

const reel_step_type reel_step_walls = {
    .kind = {"walls", "Bounces off the canvas's edges.", walls_fields, sizeof(walls_args),
             .prepare = walls_prepare},
    .run = walls_run,
    .places_move = walls_place_move,
};
