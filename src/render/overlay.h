// What an overlay is, and running a scene's overlays.
#pragma once

#include "render/view.h"

/// NULL-terminated.
extern const reel_kind *const reel_overlays[];

/// What one copy of an overlay draws with.
typedef struct reel_sketch {
    const reel_view *view;
    reel_actor actor;
    reel_pen pen;
    const double *memory;
    size_t slot; ///< Of that memory, for finding it in the view's endings.
    bool shown;  ///< False while it fades out.
    double time, unit;
    reel_color ink;
} reel_sketch;

typedef struct reel_overlay_type {
    reel_kind kind;
    void (*draw)(const void *args, const reel_sketch *sketch);
    /// Called in state 0, with zeroed memory, and after every tick. May be NULL.
    void (*remember)(const void *args, const reel_actor *actor, bool shown, double *memory);
    /// How long it should stay once it appears. May be NULL.
    double (*reading_time)(const void *args);
    double fade;
    bool needs_endings;
    bool labels; ///< Over bodies from the start, it is a label: glanced at, and not read through.
} reel_overlay_type;

/// Updates the overlays' slots and memory. @p starts is for state 0, in which nothing is fading in.
bool reel_overlays_update(const reel_scene *scene, double *state, double *memory, bool starts,
                          GError **error);

/// Until when the clip should last for what appeared or went between two states; 0 if nothing did.
/// @param before NULL for state 0.
double reel_overlays_busy_until(const reel_scene *scene, const double *before, const double *after);

bool reel_overlays_need_endings(const reel_scene *scene);

/// Draws those that are under the bodies, or the rest.
bool reel_overlays_draw(const reel_view *view, bool under, GError **error);

static inline reel_vec reel_sketch_point(const reel_sketch *sketch, const reel_target *place)
{
    return reel_target_point(place, &sketch->actor);
}

/// A size that the preset gives, or else @p units of the scene's unit.
static inline double reel_sketch_size(const reel_sketch *sketch, const reel_formula *size, double units)
{
    return reel_formula_given(size) ? reel_view_eval(sketch->view, size, &sketch->actor.scope)
                                    : units * sketch->unit;
}

/// A colour that the preset gives, or else the scene's ink at @p strength.
static inline reel_color reel_sketch_color(const reel_sketch *sketch, const reel_paint *color,
                                           double strength)
{
    return reel_paint_or(color, &sketch->actor.scope, reel_faded(sketch->ink, strength));
}

/// Seconds to read a text.
double reel_reading_time(const char *text);

/// Where a box of text goes.
typedef struct reel_placing {
    reel_target at;
    int anchor;
    reel_pair offset;
} reel_placing;

#define REEL_PLACING_FIELDS(record, default_anchor)                                                 \
    REEL_KEY("at", place, record, placing.at,                                                       \
             .doc = "Where its anchor goes. By default, that part of the canvas."),                 \
        REEL_KEY("anchor", choice, record, placing.anchor, .initial = (default_anchor),             \
                 .choices = REEL_CHOICES("top-left", "top", "top-right", "left", "center", "right", \
                                         "bottom-left", "bottom", "bottom-right"),                  \
                 .doc = "Which part of it is placed."),                                             \
        REEL_KEY("offset", pair, record, placing.offset, .initial = "[0, 0]", .doc = "Moves it from there.")

enum { REEL_MARGIN_UNITS = 18 };

reel_box reel_sketch_place(const reel_sketch *sketch, const reel_placing *placing, reel_vec size);

/// The canvas's width, less its margins.
double reel_sketch_room(const reel_sketch *sketch);

static inline reel_align reel_placing_align(const reel_placing *placing)
{
    return (reel_align)(placing->anchor % 3);
}

/// The backing for a plot or for code.
void reel_sketch_card(const reel_sketch *sketch, reel_box box);
