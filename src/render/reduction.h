// Smaller copies of images. Cairo's filter for shrinking is many times slower than its bilinear one, so it
// runs once for a range of sizes, and not in every frame in which the image moves.
#pragma once

#include "render/cache.h"
#include "render/picture.h"

/// The image to draw in place of the figure's own. @p copies frees its entries with g_free.
const reel_image *reel_reduction_for(reel_cache *copies, const reel_figure *figure);
