// Paths and images through Cairo, for sprites and vector files alike.
#pragma once

#include <cairo.h>

#include "render/picture.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

/// Fills or strokes a path figure with the current source. It changes how @p cr fills and strokes.
void reel_outline_draw(cairo_t *cr, const reel_figure *figure);

/// Down to this many pixels for each of an image's own, it is drawn with the quick, bilinear filter.
#define REEL_LEAST_BILINEAR_TEXEL 0.6

/// A new surface on the image's pixels, since one of Cairo's may not be shared between threads.
cairo_surface_t *reel_image_surface(const reel_image *image);

void reel_image_draw(cairo_t *cr, const reel_figure *figure, double opacity);
