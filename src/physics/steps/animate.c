#include "core/curve.h"
#include "physics/step.h"

typedef struct animate_args {
    reel_target to;
    const reel_curve *curve;
    reel_formula delay;
} animate_args;

/// What is kept for each property.
typedef struct flight {
    reel_track track;
    double started;
    double goal; ///< The latest target, which the track takes on once the delay is over.
    double wait; ///< Ticks of the delay that are left, if `waiting`.
    double waiting;
    double sliding; ///< The target changed last tick too.
} flight;

static const reel_field animate_fields[] = {
    REEL_FIELD(target, animate_args, to, .shorthand = true, .required = true, .doc = "Where to go."),
    REEL_FIELD(curve, animate_args, curve, .initial = "ease", .doc = "How to get there."),
    REEL_FIELD(delay, animate_args, delay, .initial = "0", .min = 0, .max = INFINITY,
               .doc = "Seconds to wait before following a new target."),
    {0},
};

// The first slot is 1 + the tick in which the step last ran.
static size_t animate_slots(const void *data)
{
    return 1 + ((const animate_args *)data)->to.count * REEL_SLOTS(flight);
}

// Counts the delay down, and gives whether it ends in this tick. A target that slides on waits only once.
static bool delay_ends(flight *f, double goal, double delay_ticks, bool resumed)
{
    const bool changed = resumed || goal != f->goal;
    if (changed && (resumed || f->waiting == 0)) {
        f->wait = f->sliding != 0 && !resumed ? 0 : delay_ticks;
        f->waiting = 1;
    }
    f->goal = goal;
    f->sliding = changed && !resumed;
    if (f->waiting == 0)
        return false;
    if (f->wait > 1 - 1e-6) {
        f->wait = MAX(f->wait - 1, 0);
        return false;
    }
    f->waiting = 0;
    return true;
}

static void fly(const reel_curve *curve, flight *f, reel_property *property, double tick_rate, bool sets_off)
{
    reel_track *track = &f->track;
    // Another step may have moved or struck the body.
    const bool disturbed = property->value != track->value ||
                           (!reel_curve_is_tween(curve) && property->velocity != track->velocity / tick_rate);
    if (sets_off || disturbed) {
        track->value = property->value;
        track->velocity = property->velocity * tick_rate;
        reel_curve_aim(curve, track, sets_off ? f->goal : track->target, f->started == 0);
        track->ticks -= sets_off && f->wait > 1e-6 ? f->wait : 0;
        f->started = 1;
    }
    reel_curve_advance(curve, track, tick_rate);
    *property = (reel_property){track->value, track->velocity / tick_rate};
}

static reel_flow animate_run(const void *data, reel_turn *turn)
{
    const animate_args *args = data;
    const double tick_rate = turn->actor.scene->tick_rate, tick = turn->actor.scope.tick;
    const double delay = reel_turn_eval(turn, &args->delay) * tick_rate;
    // In a loop the ticks start again from 1.
    const bool resumed =
        tick == 1 ? turn->before->driven == 0 || turn->slots[0] == 0 : turn->slots[0] != tick;
    turn->slots[0] = tick + 1;
    double goals[REEL_MAX_PROPERTIES];
    reel_target_values(&args->to, &turn->actor, goals);
    for (size_t i = 0; i < args->to.count; i++) {
        flight *f = (flight *)(turn->slots + 1) + i;
        reel_property *property = &turn->self->p[args->to.properties[i]];
        // A body that is let go springs back at once; otherwise it holds still through the delay.
        // One that starts on its target has nothing to wait for, and keeps the whole delay for the next.
        const bool is_prompt =
            turn->before->held != 0 || (resumed && goals[i] == property->value && property->velocity == 0);
        const bool sets_off = delay_ends(f, goals[i], is_prompt ? 0 : delay, resumed);
        if (resumed && !sets_off) {
            f->track =
                (reel_track){.value = property->value, .target = property->value, .origin = property->value};
            property->velocity = 0;
        }
        if (sets_off || f->started != 0)
            fly(args->curve, f, property, tick_rate, sets_off);
        if (!isfinite(goals[i]))
            property->value = NAN;
        reel_mark(&turn->self->driven, args->to.properties[i]);
    }
    return REEL_CONTINUE;
}

const reel_step_type reel_step_animate = {
    .kind =
        {"animate",
         "Follows a curve from the value it has. When the target changes, a tween starts again and a spring "
         "keeps "
         "its velocity. It takes over the velocity, so `move` adds nothing and a thrown body springs back.",
         animate_fields, sizeof(animate_args), .slots = animate_slots},
    .run = animate_run,
};
