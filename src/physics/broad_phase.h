// Finds the boxes that meet, in time that grows with their number and not its square.
#pragma once

#include <glib.h>
#include <stdint.h>

#include "core/vec.h"

typedef struct reel_broad_phase reel_broad_phase;

reel_broad_phase *reel_broad_phase_new(void);
void reel_broad_phase_free(reel_broad_phase *phase);

/// Calls @p visit once for each pair of boxes that meet, in a repeatable order. In a heap of hundreds on one
/// spot, each is paired with only some of the rest.
void reel_broad_phase_pairs(reel_broad_phase *phase, const reel_box *boxes, uint32_t count,
                            void (*visit)(void *data, uint32_t a, uint32_t b), void *data);
