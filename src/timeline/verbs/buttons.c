// press, release, click and throw.
#include "timeline/verb.h"

static const reel_field no_fields[] = {{0}};

static void press_perform(const void *args G_GNUC_UNUSED, reel_hand *hand)
{
    reel_hand_button(hand, true);
}

const reel_verb_type reel_verb_press = {
    {"press", "Presses the button.", no_fields, sizeof(reel_verb_span)},
    press_perform,
};

static void release_perform(const void *args G_GNUC_UNUSED, reel_hand *hand)
{
    reel_hand_button(hand, false);
}

const reel_verb_type reel_verb_release = {
    {"release", "Releases the button.", no_fields, sizeof(reel_verb_span)},
    release_perform,
};

static const reel_field click_fields[] = {
    REEL_KEY("for", seconds, reel_verb_span, seconds, .shorthand = true, .initial = "0.1", .min = 0,
             .max = INFINITY, .doc = "How long the button stays down."),
    {0},
};

static void click_perform(const void *args G_GNUC_UNUSED, reel_hand *hand)
{
    reel_hand_button(hand, true);
    reel_hand_button(hand, !hand->done);
}

const reel_verb_type reel_verb_click = {
    {"click", "Presses and releases.", click_fields, sizeof(reel_verb_span)},
    click_perform,
};

enum { FLICK_TICKS = 4 };

typedef struct throw_args {
    reel_verb_span span;
    reel_pair velocity;
} throw_args;

static const reel_field throw_fields[] = {
    REEL_FIELD(pair, throw_args, velocity, .shorthand = true, .required = true,
               .doc = "`[vx, vy]`, in units a tick."),
    {0},
};

// The release has a tick of its own, in which the body moves by itself, so that its path has even steps.
static bool throw_prepare(reel_compiler *compiler, void *args, reel_pos pos G_GNUC_UNUSED)
{
    ((throw_args *)args)->span.seconds = (FLICK_TICKS + 1) / reel_compiling_scene(compiler)->tick_rate;
    return true;
}

static void throw_perform(const void *data, reel_hand *hand)
{
    const reel_vec velocity = reel_pair_eval(&((const throw_args *)data)->velocity, &hand->actor.scope);
    const double ticks = floor(hand->share * (FLICK_TICKS + 1) + 1e-3);
    hand->now.at = reel_add(hand->origin, reel_mul(velocity, MIN(ticks, FLICK_TICKS)));
    if (hand->done) {
        hand->now.throws = true;
        hand->now.velocity = velocity;
        reel_hand_button(hand, false);
    }
}

const reel_verb_type reel_verb_throw = {
    {"throw", "A flick of four ticks, then a release: the held body leaves with exactly that velocity.",
     throw_fields, sizeof(throw_args), .prepare = throw_prepare},
    throw_perform,
};
