// The state is one flat array of doubles: the world, the pointer (laid out as a body), each copy of each
// body, then the slots of steps and overlays. These structs name its parts.
#pragma once

#include <stddef.h>

/// A body's `state` names follow these.
typedef enum reel_property_id {
    REEL_X,
    REEL_Y,
    REEL_ANGLE,
    REEL_SCALE,
    REEL_OPACITY,
    REEL_RADIUS,
    REEL_W,
    REEL_H,
    REEL_RED,
    REEL_GREEN,
    REEL_BLUE,
    REEL_ALPHA, ///< The colour's own; it has no name, and moves with `color`.
    REEL_BUILT_IN_PROPERTIES,
    REEL_MAX_PROPERTIES = 52, ///< A set of properties is kept in a double, a bit each.
} reel_property_id;

typedef struct reel_property {
    double value, velocity;
} reel_property;

typedef struct reel_body_state {
    double dx, dy, speed;
    double hover, held, bounced, hit;
    double mass;
    double jumped;  ///< The set of properties that `set` assigned in this tick.
    double driven;  ///< The set of properties whose velocity a step took over in this tick.
    double walled;  ///< The set of edges that `walls` made solid in this tick: left, top, right, bottom.
    double pull[2]; ///< The acceleration from `gravity` and `accelerate` in this tick.
    reel_property p[];
} reel_body_state;

typedef struct reel_world {
    double tick, time;
    double down, inside, pressed, released, moved; ///< The pointer's.
} reel_world;

#define REEL_SLOT(record, member) (offsetof(record, member) / sizeof(double))
#define REEL_SLOTS(record) (sizeof(record) / sizeof(double))
#define REEL_VALUE_SLOT(property) (REEL_SLOTS(reel_body_state) + 2 * (size_t)(property))

enum {
    REEL_POINTER_SLOT = REEL_SLOTS(reel_world),
    REEL_FIRST_BODY_SLOT = REEL_POINTER_SLOT + REEL_VALUE_SLOT(REEL_MAX_PROPERTIES),
};

/// What each copy of an overlay has in the state.
typedef struct reel_showing {
    double shown; ///< Its `when`.
    double level; ///< From 0 to 1, following `shown` at the pace of `fade`.
} reel_showing;
