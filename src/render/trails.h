// Exact trails. Each tick, the bodies are stamped on a sparse layer that fades; the layer is drawn under
// them.
//
// A layer that had run from tick 0 could not be rebuilt quickly for a still. So time is cut into epochs, and
// each has a layer of its own that starts just early enough for what it misses to have faded away. Whichever
// frames were drawn before, a frame then comes from the same stamps.
#pragma once

#include "render/composite.h"
#include "render/easel.h"
#include "render/view.h"

/// The ticks that a ghost takes to fade below half a level; 0 where there is no trail.
int reel_trail_length(double fade);

/// The trails of one view: a reel_trail for each of the scene's rates of fading.
/// @param easel NULL keeps the ghosts as figures, for a vector file.
reel_trails *reel_trails_new(const reel_scene *scene, reel_area area, reel_easel *easel);
void reel_trails_free(reel_trails *trails);

/// Stamps the bodies as they are in @p view, at @p tick, on the way to a frame whose last stamp is at @p
/// last_tick. It does nothing for a tick too early to matter.
/// @param after The next state.
void reel_trails_stamp(reel_trails *trails, const reel_view *view, const double *after, int64_t tick,
                       int64_t last_tick);

void reel_trails_draw(const reel_trails *trails, const reel_pen *pen, double tick);

/// NULL if nothing shows in that tile. @p share is the fade since the latest stamp.
const reel_ghost_tile *reel_trail_tile(const reel_trail *trail, double share, int column, int row,
                                       uint32_t *strength);
uint64_t reel_trail_look(const reel_trail *trail, const reel_ghost_tile *tile, uint32_t strength);
