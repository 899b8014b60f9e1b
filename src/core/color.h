// CSS colours, whose channels may be formulas.
#pragma once

#include "core/formula.h"

/// Channels run from 0 to 255 and alpha from 0 to 1. Not premultiplied.
typedef struct reel_color {
    double red, green, blue, alpha;
} reel_color;

typedef struct reel_paint {
    bool given;
    bool hsl; ///< The channels are hue in degrees, then saturation and lightness from 0 to 100.
    reel_formula channels[4];
} reel_paint;

bool reel_paint_compile(reel_compiler *compiler, const char *text, reel_pos pos, reel_paint *paint);
reel_color reel_paint_eval(const reel_paint *paint, const reel_scope *scope);

static inline reel_color reel_paint_or(const reel_paint *paint, const reel_scope *scope, reel_color otherwise)
{
    return paint->given ? reel_paint_eval(paint, scope) : otherwise;
}

/// From 0xRRGGBB.
static inline reel_color reel_rgb(uint32_t hex)
{
    return (reel_color){hex >> 16 & 255, hex >> 8 & 255, hex & 255, 1};
}

static inline reel_color reel_faded(reel_color color, double share)
{
    color.alpha *= share;
    return color;
}

/// As premultiplied 0xAARRGGBB, with each channel held to its range.
uint32_t reel_color_pixel(reel_color color);

bool reel_color_is_dark(reel_color color);

/// The next of eight colours that colour-blind viewers can tell apart, as 0xRRGGBB.
uint32_t reel_series_rgb(size_t index, bool on_dark);
