#include "physics/step.h"

#define STEPS(STEP)  \
    STEP(move)       \
    STEP(gravity)    \
    STEP(accelerate) \
    STEP(friction)   \
    STEP(ease)       \
    STEP(spring)     \
    STEP(animate)    \
    STEP(brake)      \
    STEP(walls)      \
    STEP(collide)    \
    STEP(grab)       \
    STEP(set)        \
    STEP(pause)

#define DECLARE(name) extern const reel_step_type reel_step_##name;
#define LIST(name) &reel_step_##name.kind,

STEPS(DECLARE) // NOLINT(readability-redundant-declaration)

const reel_kind *const reel_steps[] = {STEPS(LIST) NULL};
