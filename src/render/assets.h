// Opens the fonts and pictures that scenes name.
#pragma once

#include "scene/scene.h"

/// It, and all that it opens, live in @p arena. Each file's path is added to @p files.
reel_assets *reel_assets_new(reel_arena *arena, GPtrArray *files);
