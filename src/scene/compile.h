// What the parts of the scene compiler share.
#pragma once

#include "scene/scene.h"

typedef struct reel_context {
    reel_compiler compiler;
    reel_scene *scene;
    const reel_vocabulary *vocabulary;
    reel_assets *assets;
    GHashTable *bodies; ///< By name.
    reel_body *body;    ///< Whose keys are being read.
    reel_item *item;    ///< The overlay that is being read.
    bool in_script;
    bool names_unsure; ///< A mistake hid a body or its count, so a reference that fails may well be right.
    bool uses_copy;    ///< That overlay mentions `i` or `previous`.
} reel_context;

static inline reel_context *reel_context_of(reel_compiler *compiler)
{
    return (reel_context *)compiler;
}

extern const reel_type reel_type_body_map;
extern const reel_field reel_body_fields[];

bool reel_bind_name(reel_compiler *compiler, const char *name, reel_pos pos, reel_binding *binding);

/// Checks a name that the user gives to a body, or to state in @p owner.
bool reel_check_new_name(const reel_node *name, const reel_body *owner, GError **error);

/// Finds "ball" or "bead.3". With @p any_copy, a counted body's bare name needs no copy to pair with.
bool reel_find_body(reel_context *context, const char *name, reel_pos pos, bool any_copy, reel_body_ref *ref);

/// Checks that `previous` or `i` has a meaning here.
bool reel_use_copy(reel_context *context, const char *name, reel_pos pos);

/// The slot of a property or a velocity in @p body, or 0. Offers every such name to @p hint.
struct reel_suggestion;
size_t reel_find_property(const reel_body *body, bool with_velocities, struct reel_suggestion *hint);

bool reel_check_trail(double trail, reel_pos pos, GError **error);
bool reel_polygon_is_convex(const reel_vec *points, size_t count);
