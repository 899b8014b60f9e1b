#include "core/limits.h"
#include "timeline/recording.h"
#include "timeline/verb.h"

static const double return_seconds = 0.6;

/// A place in one of the nested scripts.
typedef struct bookmark {
    const reel_items *script;
    size_t next;
    int laps_left;
} bookmark;

struct reel_timeline {
    const reel_scene *scene;
    const GArray *samples;
    double end; ///< Without the return.
    bool closes;

    reel_hand hand;
    size_t next_sample;
    bookmark stack[REEL_MAX_DEPTH + 1];
    int depth;
};

static const reel_sample *sample_at(const reel_timeline *timeline, size_t index)
{
    return &g_array_index(timeline->samples, reel_sample, index);
}

static reel_vec position_of(const reel_sample *sample)
{
    return (reel_vec){sample->x, sample->y};
}

static double last_change(const reel_timeline *timeline)
{
    for (size_t i = timeline->samples->len; i-- > 0;) {
        const reel_sample *sample = sample_at(timeline, i);
        if (i == 0
                ? sample->down
                : sample->x != sample[-1].x || sample->y != sample[-1].y || sample->down != sample[-1].down)
            return MAX(sample->time, 0);
    }
    return 0;
}

bool reel_script_span(const reel_items *script, double times, reel_pos pos, reel_verb_span *span,
                      GError **error)
{
    *span = (reel_verb_span){0};
    for (size_t i = 0; i < script->count; i++) {
        const reel_verb_span *inner = script->items[i].args;
        span->seconds += times * inner->seconds;
        span->inner_verbs += times * (1 + inner->inner_verbs);
    }
    if (span->inner_verbs > REEL_MAX_NODES)
        return reel_fail_at(error, pos,
                            "this script repeats past the limit of 1,000,000 nodes; repeat it less");
    return span->seconds <= REEL_MAX_SECONDS + REEL_TICK_SLACK ||
           reel_fail_at(error, pos, "this script lasts past the limit of 2 hours; shorten it");
}

reel_timeline *reel_timeline_new(const reel_scene *scene, const GArray *samples, bool closes, GError **error)
{
    const reel_items *script = &scene->pointer.script;
    reel_verb_span span = {0};
    if (script->count && !reel_script_span(script, 1, script->items->pos, &span, error))
        return NULL;
    reel_timeline *timeline = g_new0(reel_timeline, 1);
    *timeline = (reel_timeline){scene, samples, span.seconds};
    if (samples)
        timeline->end = last_change(timeline);
    timeline->closes = closes && timeline->end > 0;
    timeline->hand.events = g_array_new(false, false, sizeof(reel_pointer_event));
    return timeline;
}

void reel_timeline_free(reel_timeline *timeline)
{
    if (!timeline)
        return;
    g_array_unref(timeline->hand.events);
    g_free(timeline);
}

double reel_timeline_end(const reel_timeline *timeline)
{
    return timeline->end + (timeline->closes ? return_seconds : 0);
}

static reel_vec start_of(const reel_timeline *timeline)
{
    return timeline->samples && timeline->samples->len ? position_of(sample_at(timeline, 0))
                                                       : timeline->scene->pointer.start;
}

reel_vec reel_timeline_rewind(reel_timeline *timeline)
{
    const reel_vec start = start_of(timeline);
    timeline->hand = (reel_hand){.origin = start, .now.at = start, .events = timeline->hand.events};
    timeline->next_sample = 0;
    timeline->stack[0] = (bookmark){&timeline->scene->pointer.script};
    timeline->depth = 0;
    return start;
}

void reel_hand_button(reel_hand *hand, bool down)
{
    if (hand->now.down != down) {
        hand->now.down = down;
        g_array_append_val(hand->events, hand->now);
    }
    hand->now.throws = false;
}

static void replay(reel_timeline *timeline, double time)
{
    reel_hand *hand = &timeline->hand;
    const size_t count = timeline->samples->len;
    size_t next = timeline->next_sample;
    for (; next < count && sample_at(timeline, next)->time <= time + REEL_TICK_SLACK; next++) {
        hand->origin = hand->now.at = position_of(sample_at(timeline, next));
        reel_hand_button(hand, sample_at(timeline, next)->down);
    }
    timeline->next_sample = next;
    if (next == 0 || next == count)
        return;
    const reel_sample *earlier = sample_at(timeline, next - 1), *later = earlier + 1;
    const double gap = later->time - earlier->time;
    if (gap <= REEL_GLIDE_GAP + REEL_TICK_SLACK && time > earlier->time + REEL_TICK_SLACK)
        hand->now.at = reel_between(position_of(earlier), position_of(later), (time - earlier->time) / gap);
}

// The verb that is due, after entering and leaving repeats; NULL at the end.
static const reel_item *current_verb(reel_timeline *timeline)
{
    for (;;) {
        bookmark *mark = &timeline->stack[timeline->depth];
        if (mark->next < mark->script->count) {
            const reel_item *verb = &mark->script->items[mark->next];
            if (verb->kind != &reel_verb_repeat.kind)
                return verb;
            const reel_repeat_args *repeat = verb->args;
            mark->next++;
            if (repeat->span.inner_verbs > 0)
                timeline->stack[++timeline->depth] = (bookmark){&repeat->script, 0, repeat->times - 1};
        } else if (mark->laps_left > 0) {
            mark->laps_left--;
            mark->next = 0;
        } else if (timeline->depth > 0) {
            timeline->depth--;
        } else {
            return NULL;
        }
    }
}

static bool perform(reel_timeline *timeline, const double *before, double time, GError **error)
{
    reel_hand *hand = &timeline->hand;
    hand->actor = reel_actor_at(timeline->scene, before, NULL, 0);
    for (const reel_item *verb = current_verb(timeline); verb; verb = current_verb(timeline)) {
        const double seconds = ((const reel_verb_span *)verb->args)->seconds;
        const reel_verb_type *type = (const reel_verb_type *)verb->kind;
        hand->done = hand->began + seconds <= time + REEL_TICK_SLACK;
        hand->actor.scope.verb_time = hand->done ? seconds : MAX(time - hand->began, 0);
        hand->share = hand->done ? 1 : hand->actor.scope.verb_time / seconds;
        if (type->perform)
            type->perform(verb->args, hand);
        if (!isfinite(hand->now.at.x + hand->now.at.y))
            return reel_fail_at(error, verb->pos,
                                "the pointer's position is not finite in '%s', at tick %.0f; look "
                                "for a division by zero",
                                verb->kind->name, hand->actor.scope.tick + 1);
        if (!hand->done)
            break;
        hand->began += seconds;
        hand->origin = hand->now.at;
        timeline->stack[timeline->depth].next++;
    }
    return true;
}

const GArray *reel_timeline_advance(reel_timeline *timeline, const double *before, double time,
                                    GError **error)
{
    reel_hand *hand = &timeline->hand;
    const double until = timeline->closes ? MIN(time, timeline->end) : time;
    g_array_set_size(hand->events, 0);
    if (timeline->samples)
        replay(timeline, until);
    else if (!perform(timeline, before, until, error))
        return NULL;
    if (time > until) {
        reel_hand_button(hand, false);
        hand->now.at =
            reel_between(start_of(timeline), hand->origin, 1 - reel_smooth((time - until) / return_seconds));
    }
    return g_array_append_val(hand->events, hand->now);
}
