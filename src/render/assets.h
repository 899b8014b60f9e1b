// Opens the fonts and pictures that scenes name.
#pragma once

#include "scene/scene.h"

/// It, and all that it opens, live in @p arena. Each file's path is added to @p files.
reel_assets *reel_assets_new(reel_arena *arena, GPtrArray *files);

/// Collects the same paths, but reads and measures nothing, so its scenes cannot be run or drawn.
reel_assets *reel_assets_new_listing(reel_arena *arena, GPtrArray *files);
