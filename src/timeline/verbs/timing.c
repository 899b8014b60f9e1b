// wait and repeat.
#include "core/limits.h"
#include "timeline/verb.h"

static const reel_field wait_fields[] = {
    REEL_KEY("for", seconds, reel_verb_span, seconds, .shorthand = true, .required = true, .min = 0,
             .max = INFINITY, .doc = "How long."),
    {0},
};

const reel_verb_type reel_verb_wait = {{"wait", "Does nothing.", wait_fields, sizeof(reel_verb_span)}};

static const reel_field repeat_fields[] = {
    REEL_FIELD(integer, reel_repeat_args, times, .required = true, .min = 0, .max = REEL_MAX_NODES,
               .doc = "How many times."),
    REEL_FIELD(verbs, reel_repeat_args, script, .required = true, .doc = "What to repeat."),
    {0},
};

static bool repeat_prepare(reel_compiler *compiler, void *data, reel_pos pos)
{
    reel_repeat_args *args = data;
    return reel_script_span(&args->script, args->times, pos, &args->span, compiler->error);
}

const reel_verb_type reel_verb_repeat = {
    {"repeat", "Runs a script several times.", repeat_fields, sizeof(reel_repeat_args),
     .prepare = repeat_prepare},
};
