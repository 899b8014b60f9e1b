// When and where two convex shapes touch.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "core/vec.h"

/// A convex polygon, or one point, grown by a radius. The points are relative to the shape's position, in an
/// order that has the inside to their left with y up.
typedef struct reel_hull {
    const reel_vec *points;
    size_t count;
    double radius;
} reel_hull;

typedef struct reel_contact {
    double time;     ///< The share of the move at which they first touch.
    reel_vec normal; ///< From the second shape to the first.
    double depth;    ///< How far the rest of the move would take them into each other along it.
} reel_contact;

/// Whether @p a runs into @p b as its position relative to that goes from @p from to @p to.
bool reel_sweep_hulls(const reel_hull *a, const reel_hull *b, reel_vec from, reel_vec to,
                      reel_contact *contact);
