#include "core/curves/family.h"

#define FAMILIES(X) \
    X(spring)       \
    X(lerp)         \
    X(motion)       \
    X(react_spring) \
    X(swiftui)      \
    X(android)      \
    X(compose)      \
    X(flutter)      \
    X(linear)       \
    X(steps)        \
    X(bezier)       \
    X(penner)

#define DECLARE(name) extern const reel_curve_family reel_curve_##name;
FAMILIES(DECLARE)

#define ADDRESS(name) &reel_curve_##name,
const reel_curve_family *const reel_curve_families[] = {FAMILIES(ADDRESS) NULL};
