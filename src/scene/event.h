// What the timeline tells the physics.
#pragma once

#include <stdbool.h>

#include "core/vec.h"

/// The position applies first, then the button.
typedef struct reel_pointer_event {
    reel_vec at;
    bool down;
    bool throws; ///< A release that gives the held body exactly `velocity`.
    reel_vec velocity;
} reel_pointer_event;
