// A state -> figures.
#pragma once

#include "render/typesetter.h"
#include "scene/actor.h"

typedef struct reel_trails reel_trails;

/// One scene at one moment, and where it goes in the picture.
typedef struct reel_view {
    const reel_scene *scene;
    const double *state;
    const double *memory; ///< The overlays'. It may be up to a tick ahead of the state.
    /// The overlays' memory at the end of the run, in this panel and those like it. Empty if no overlay asks.
    const double *const *endings;
    size_t ending_count;
    const double *own_ending;
    reel_pen pen; ///< In canvas units.
    reel_typesetter *typesetter;
    GString *buffer; ///< For live text.
} reel_view;

/// Draws all but the background. It fails if an overlay's formula is not finite.
/// @param trails May be NULL.
/// @param tick The moment, as the trails count it.
bool reel_view_draw(const reel_view *view, const reel_trails *trails, double tick, GError **error);

/// A panel's label, and the lines between it and its neighbours above and to the left.
bool reel_view_draw_panel(const reel_view *view, const reel_template *label, bool has_left, bool has_above,
                          GError **error);

/// A value that is not finite makes the picture faulty.
static inline double reel_view_eval(const reel_view *view, const reel_formula *formula,
                                    const reel_scope *scope)
{
    return reel_eval_checked(formula, scope, &view->pen.picture->faulty);
}

/// The text as it is for @p actor now.
const char *reel_view_text(const reel_view *view, const reel_template *template, const reel_actor *actor);

/// Names what could not be drawn, and the tick.
bool reel_fail_not_finite(const double *state, reel_pos pos, const char *kind, const char *name,
                          GError **error);
