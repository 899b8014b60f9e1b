// Text's outlines through FreeType, which fills them several times faster than Cairo does.
#pragma once

#include "render/picture.h"

/// Adds a figure's coverage to the zeroed bytes of its area. False if it is not text that FreeType can fill.
bool reel_lettering_fill(const reel_figure *figure, uint8_t *bytes, size_t stride);
