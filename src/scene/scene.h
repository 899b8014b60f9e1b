// A compiled, immutable scene. It lives in the arena that it was compiled into.
#pragma once

#include "core/field.h"
#include "core/vec.h"
#include "scene/state.h"

typedef struct reel_body reel_body;
typedef struct reel_font reel_font;
typedef struct reel_image reel_image;

/// One copy of a body.
typedef struct reel_body_ref {
    const reel_body *body; ///< NULL if not given.
    size_t copy;
    bool paired; ///< The copy is the one with the same index as whoever refers to it.
} reel_body_ref;

typedef enum reel_target_kind {
    REEL_TO_NOTHING,
    REEL_TO_POINTER,
    REEL_TO_BODY,
    REEL_TO_PREVIOUS,
    REEL_TO_VALUES
} reel_target_kind;

typedef struct reel_target {
    reel_target_kind kind;
    reel_body_ref other;
    size_t count;
    const int *properties;
    const reel_formula *values; ///< For all but the last four properties, if `color` is given.
    reel_paint color;
} reel_target;

/// A step, an overlay or a script verb, as a preset uses it.
typedef struct reel_item {
    const reel_kind *kind;
    const void *args;
    reel_pos pos;
    reel_formula when;
    bool under;
    double fade;
    const reel_body *subject; ///< The counted body for whose copies an overlay is drawn.
    size_t copies;
    size_t slot,
        slot_count; ///< The kind's own, for each copy: a step's in the state, an overlay's in its memory.
    size_t showing_slot; ///< An overlay's reel_showing for each copy, in the state.
} reel_item;

typedef struct reel_items {
    const reel_item *items;
    size_t count;
} reel_items;

typedef enum reel_shape { REEL_CIRCLE, REEL_RECT, REEL_POLYGON, REEL_TEXT, REEL_IMAGE } reel_shape;

typedef struct reel_polygon {
    const reel_vec *points;
    size_t count;
    bool convex;
} reel_polygon;

typedef struct reel_stroke {
    reel_paint color;
    reel_formula width;
} reel_stroke;

struct reel_body {
    const char *name;
    reel_pos pos;
    reel_shape shape;
    int count; ///< Of copies.
    bool counted;
    size_t slot, stride; ///< Where the first copy is in the state, and how far apart the copies are.
    size_t property_count;
    const char **state_names;
    reel_formula *state_values;
    bool takes_presses, senses_hover;

    reel_formula circle, corner, opacity, angle, scale, mass;
    reel_pair rect;
    reel_polygon polygon;
    reel_template text;
    reel_file_name image_file;
    const reel_image *image;
    reel_vec measured; ///< The size of a text, an image or a polygon.
    double size, wrap;
    bool bold, fixed;
    reel_target at, velocity;
    reel_paint color;
    reel_stroke stroke;
    double trail;
    reel_body_ref parent;
    reel_items motion;
};

typedef struct reel_canvas {
    reel_vec size;
    reel_color background;
    double trail;
    const reel_font *font; ///< NULL for the default.
} reel_canvas;

typedef struct reel_output {
    double fps, scale, width, height; ///< The last three are NAN where not given.
    const char *name;
} reel_output;

typedef struct reel_pointer_plan {
    reel_vec start;
    reel_items script;
    reel_file_name file;
    double from, until, speed, max_idle;
    bool fit;
    const char *columns, *time_unit;
} reel_pointer_plan;

typedef struct reel_panel {
    reel_template label;
    const reel_node *vars;
} reel_panel;

typedef struct reel_scene {
    const char *title;
    int seed;
    double tick_rate;
    double duration; ///< NAN for `auto`.
    reel_canvas canvas;
    reel_output output;
    reel_file_name audio;
    reel_body *bodies;
    size_t body_count;
    reel_pointer_plan pointer;
    reel_items show;
    reel_list panels; ///< Of reel_panel.
    int columns;
    double from, to, speed, fade; ///< As an entry in a sequence.
    const char *chapter;
    // These keys are dealt with before compiling.
    const char *extends;
    const reel_node *unread;

    size_t copy_count;   ///< Of all bodies.
    size_t slot_count;   ///< The size of a state.
    size_t memory_count; ///< The size of the overlays' memory.
    size_t work;         ///< What compiling it spent (see reel_spend).
    bool is_sound;       ///< If not, its mistakes were reported, and it must not be run.
} reel_scene;

/// What a scene needs from fonts and pictures, which only the renderer can open.
typedef struct reel_assets reel_assets;
struct reel_assets {
    const reel_font *(*font)(reel_assets *assets, const char *name, const reel_file_name *file,
                             GError **error);
    const reel_image *(*image)(reel_assets *assets, const reel_file_name *file, reel_vec *size,
                               GError **error);
    /// Fails if no font has one of the characters.
    bool (*measure)(const reel_font *font, const char *text, const reel_body *style, reel_pos pos,
                    reel_vec *size, GError **error);
};

/// The registries, each NULL-terminated.
typedef struct reel_vocabulary {
    const reel_kind *const *steps, *const *verbs, *const *overlays;
} reel_vocabulary;

/// A preset's keys; then those that stand beside a step's name, and beside an overlay's.
extern const reel_field reel_scene_fields[], reel_step_modifiers[], reel_overlay_modifiers[];

/// Gives a scene even after mistakes, so that the files that it names can be checked too.
/// @param document With whole variables already replaced.
const reel_scene *reel_scene_compile(reel_arena *arena, const reel_node *document, const reel_node *vars,
                                     const reel_vocabulary *vocabulary, reel_assets *assets, GError **error);

extern const reel_type reel_type_target, ///< reel_target
    reel_type_place,                     ///< reel_target that is a point
    reel_type_body,                      ///< reel_body_ref
    reel_type_bodies,      ///< reel_list of reel_body_ref, empty for `all`; `paired` means every copy
    reel_type_assignments, ///< reel_list of reel_assignment
    reel_type_steps, reel_type_verbs, reel_type_overlays; ///< reel_items

typedef struct reel_assignment {
    size_t slot;  ///< In the body's own state.
    int property; ///< -1 for a velocity.
    reel_formula value;
    const reel_paint *color; ///< If set, it goes to the four properties from `property` instead.
} reel_assignment;

/// For a kind's `prepare`: the scene so far, and the body whose step is being read (else NULL).
const reel_scene *reel_compiling_scene(const reel_compiler *compiler);
reel_body *reel_compiling_body(const reel_compiler *compiler);

/// The size of one part in 360 of the canvas's shorter side: default sizes are in these.
static inline double reel_scene_unit(const reel_scene *scene)
{
    return fmin(scene->canvas.size.x, scene->canvas.size.y) / 360;
}

static inline reel_box reel_scene_box(const reel_scene *scene)
{
    return (reel_box){0, 0, scene->canvas.size.x, scene->canvas.size.y};
}

/// A colour for text that reads well on the background.
static inline reel_color reel_scene_ink(const reel_scene *scene)
{
    return reel_rgb(reel_color_is_dark(scene->canvas.background) ? 0xF1F3F7 : 0x1F2430);
}
