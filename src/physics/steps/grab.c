#include <string.h>

#include "physics/step.h"

typedef struct grab_args {
    bool throws, clamp;
    int smooth;
} grab_args;

typedef struct grip {
    reel_vec offset;
    double ticks;     ///< How many of `moves` are filled.
    reel_vec moves[]; ///< The latest first.
} grip;

static const reel_field grab_fields[] = {
    REEL_KEY("throw", flag, grab_args, throws, .initial = "true",
             .doc = "Whether it keeps the pointer's speed when let go."),
    REEL_FIELD(flag, grab_args, clamp, .initial = "true", .doc = "Keeps it on the canvas."),
    REEL_FIELD(integer, grab_args, smooth, .initial = "3", .min = 1, .max = 1000,
               .doc = "Its velocity is its mean movement over this many held ticks."),
    {0},
};

static size_t grab_slots(const void *data)
{
    return REEL_SLOTS(grip) + REEL_SLOTS(reel_vec) * (size_t)((const grab_args *)data)->smooth;
}

static bool grab_prepare(reel_compiler *compiler, void *args G_GNUC_UNUSED, reel_pos pos G_GNUC_UNUSED)
{
    reel_compiling_body(compiler)->takes_presses = true;
    return true;
}

static void carry(const grab_args *args, reel_turn *turn, reel_vec to)
{
    if (args->clamp) {
        const reel_box reach = reel_turn_reach(turn);
        const reel_vec size = turn->actor.scene->canvas.size;
        // A body that is larger than the canvas is kept covering it.
        to.x =
            reel_clamp(to.x, MIN(-reach.left, size.x - reach.right), MAX(-reach.left, size.x - reach.right));
        to.y =
            reel_clamp(to.y, MIN(-reach.top, size.y - reach.bottom), MAX(-reach.top, size.y - reach.bottom));
    }
    to = reel_pose_undo(reel_actor_frame(&turn->actor), to);
    turn->self->p[REEL_X].value = to.x;
    turn->self->p[REEL_Y].value = to.y;
}

static void set_velocity(const grab_args *args, reel_turn *turn, reel_vec velocity)
{
    turn->self->p[REEL_X].velocity = args->throws ? velocity.x : 0;
    turn->self->p[REEL_Y].velocity = args->throws ? velocity.y : 0;
}

static reel_vec mean_move(const grip *g)
{
    reel_vec sum = {0, 0};
    for (size_t i = 0; i < (size_t)g->ticks; i++)
        sum = reel_add(sum, g->moves[i]);
    return g->ticks > 0 ? (reel_vec){sum.x / g->ticks, sum.y / g->ticks} : sum;
}

// The tick of a release is not a held one: the release may come early in it, and would slow the throw.
static reel_flow grab_run(const void *data, reel_turn *turn)
{
    const grab_args *args = data;
    grip *g = (grip *)turn->slots;
    turn->gripped = true;
    for (size_t i = 0; i < turn->click_count; i++) {
        const reel_pointer_event *event = &turn->clicks[i].event;
        if (turn->clicks[i].taker == turn->actor.scope.self) {
            // The press was tested where the body was before its earlier steps moved it.
            g->offset = reel_sub(reel_pose_apply(reel_actor_frame(&turn->actor), reel_position(turn->before)),
                                 event->at);
            g->ticks = 0;
            turn->self->held = 1;
        } else if (turn->self->held != 0) {
            carry(args, turn, reel_add(event->at, g->offset));
            set_velocity(args, turn, event->throws ? event->velocity : mean_move(g));
            turn->self->held = 0;
        }
    }
    if (turn->self->held == 0)
        return REEL_CONTINUE;
    carry(args, turn, reel_add(reel_position(reel_pointer_of(turn->actor.scope.state)), g->offset));
    memmove(g->moves + 1, g->moves, (size_t)(args->smooth - 1) * sizeof *g->moves);
    g->moves[0] = reel_sub(reel_position(turn->self), reel_position(turn->before));
    g->ticks = MIN(g->ticks + 1, args->smooth);
    set_velocity(args, turn, mean_move(g));
    return REEL_STOP;
}

const reel_step_type reel_step_grab = {
    .kind = {"grab",
             "A press on the body holds it, at the offset where it was taken, until the release. While it is "
             "held, later steps are skipped.",
             grab_fields, sizeof(grab_args), .prepare = grab_prepare, .slots = grab_slots},
    .run = grab_run,
};
