// Figures too large for Cairo, whose fixed-point numbers go wrong silently. Each is cut down, in doubles, to
// one that looks the same inside its area.
#pragma once

#include <cairo.h>

#include "render/picture.h"

/// Whether Cairo can be trusted with a shape that has these bounds, in pixels.
static inline bool reel_is_near(reel_box bounds)
{
    return MAX(MAX(-bounds.left, -bounds.top), MAX(bounds.right, bounds.bottom)) < 12000;
}

/// Traces the inside of a path, or with a @p width that of its stroke, with round ends and corners.
void reel_far_path(cairo_t *cr, reel_area area, const reel_path *path, reel_pose pose, double width,
                   double dash);

void reel_far_circle(cairo_t *cr, reel_area area, reel_vec centre, double radius);

/// The part of an image figure that is in its area, resampled, as a source in pixels.
cairo_pattern_t *reel_far_image(const reel_figure *figure);
