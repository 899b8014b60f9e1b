#include "timeline/verb.h"

#define VERBS(VERB) \
    VERB(move)      \
    VERB(press)     \
    VERB(release)   \
    VERB(click)     \
    VERB(wait)      \
    VERB(leave)     \
    VERB(throw)     \
    VERB(path)      \
    VERB(wander)    \
    VERB(repeat)

#define DECLARE(name) extern const reel_verb_type reel_verb_##name;
#define LIST(name) &reel_verb_##name.kind,

VERBS(DECLARE) // NOLINT(readability-redundant-declaration)

const reel_kind *const reel_verbs[] = {VERBS(LIST) NULL};
