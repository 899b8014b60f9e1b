// A comparison: curves are measured, laid out in lanes, and written as an ordinary preset.
#pragma once

#include "core/curve.h"
#include "core/vec.h"

enum {
    REEL_COMPARE_WIDTH = 640,
    REEL_COMPARE_HEIGHT = 360,
    REEL_COMPARE_TICK_RATE = 60,
    /// Every move is this long, so that it reads as a percentage.
    REEL_COMPARE_DISTANCE = 100,
};

/// Seconds of stillness before the curves set off, so that the eye has found the start.
#define REEL_COMPARE_LEAD 0.4

typedef struct reel_lane {
    const char *text; ///< The curve, as it was given.
    const reel_curve *curve;
    reel_curve_figures figures;
    const char *label; ///< On one line. Laying out shortens it to fit.
    reel_pos label_pos;
    reel_box card;
} reel_lane;

/// Places in a lane, from its card's top left corner. They are the same for all.
typedef struct reel_lane_layout {
    reel_box label;
    reel_box track;             ///< For the moving body in `slide`, and its copies in `scale` and `fade`.
    reel_box stage;             ///< For the body in `scale` and `fade`, and its swatch in `follow`.
    reel_vec overshoot, settle; ///< The middle of each figure's right edge.
    double label_size, figure_size;
} reel_lane_layout;

typedef struct reel_compare_plan {
    reel_arena *arena;
    const reel_options *options;
    reel_compare_scene scene;
    bool dark;
    reel_lane lanes[REEL_MAX_COMPARED];
    size_t count;

    double tick_rate;
    double span; ///< The seconds that one move is given.
    double duration;
    /// Where the bodies go: in `follow` on the pointer's canvas, else along x from 0 to the distance.
    reel_box reach;

    reel_lane_layout lane;
    reel_box plot, arena_card;
} reel_compare_plan;

/// Places the cards and fits the labels. It fails if no font has one of their characters.
bool reel_compare_lay_out(reel_compare_plan *plan, GError **error);

/// The lanes' bodies come last in it, and keep what their curves move as their first `state` names.
void reel_compare_write(const reel_compare_plan *plan, GString *yaml);
