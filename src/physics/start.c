// State 0: the preset as written.
#include <string.h>

#include "physics/step.h"

// Starting values may name each other in any order, so they are worked out again until none changes.
enum { MAX_ROUNDS = 64 };

static reel_vec start_size(const reel_body *body, const reel_scope *scope, double radius)
{
    if (body->shape == REEL_CIRCLE)
        return (reel_vec){2 * radius, 2 * radius};
    return body->shape == REEL_RECT ? reel_pair_eval(&body->rect, scope) : body->measured;
}

static void start_copy(const reel_actor *actor, reel_body_state *self)
{
    const reel_body *body = actor->body;
    const reel_scope *scope = &actor->scope;
    const double radius = body->shape == REEL_CIRCLE ? reel_eval(&body->circle, scope) : 0;
    const reel_vec size = start_size(body, scope, radius);
    const reel_vec centre = reel_mul(actor->scene->canvas.size, body->parent.body ? 0 : 0.5);
    const reel_color color = reel_paint_or(
        &body->color, scope, body->shape == REEL_TEXT ? reel_scene_ink(actor->scene) : reel_rgb(0xFF6699));
    double values[REEL_MAX_PROPERTIES] = {
        centre.x,
        centre.y,
        reel_eval(&body->angle, scope),
        reel_eval(&body->scale, scope),
        reel_eval(&body->opacity, scope),
        radius,
        size.x,
        size.y,
        color.red,
        color.green,
        color.blue,
        color.alpha,
    };
    for (size_t i = REEL_BUILT_IN_PROPERTIES; i < body->property_count; i++)
        values[i] = reel_eval(&body->state_values[i - REEL_BUILT_IN_PROPERTIES], scope);

    double given[REEL_MAX_PROPERTIES];
    if (body->at.count)
        reel_target_values(&body->at, actor, given);
    for (size_t i = 0; i < body->at.count; i++)
        values[body->at.properties[i]] = given[i];
    for (size_t i = 0; i < body->property_count; i++)
        self->p[i].value = values[i];

    if (body->velocity.count)
        reel_target_values(&body->velocity, actor, given);
    for (size_t i = 0; i < body->velocity.count; i++)
        self->p[body->velocity.properties[i]].velocity = given[i];
    self->mass = reel_eval(&body->mass, scope);
}

// Gives the last body that changed, or NULL.
static const reel_body *start_round(const reel_scene *scene, double *state)
{
    const reel_body *changed = NULL;
    for (const reel_body *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        for (size_t copy = 0; copy < (size_t)body->count; copy++) {
            const reel_actor actor = reel_actor_at(scene, state, body, copy);
            double *slots = state + reel_copy_slot(body, copy);
            unsigned char earlier[REEL_VALUE_SLOT(REEL_MAX_PROPERTIES) * sizeof(double)];
            memcpy(earlier, slots, body->stride * sizeof(double));
            start_copy(&actor, (reel_body_state *)slots);
            if (memcmp(earlier, (const void *)slots, body->stride * sizeof(double)) != 0)
                changed = body;
        }
    }
    return changed;
}

bool reel_physics_start(const reel_scene *scene, reel_vec pointer, double *state, GError **error)
{
    memset(state, 0, scene->slot_count * sizeof *state);
    state[REEL_POINTER_SLOT + REEL_VALUE_SLOT(REEL_X)] = pointer.x;
    state[REEL_POINTER_SLOT + REEL_VALUE_SLOT(REEL_Y)] = pointer.y;
    int rounds = 0;
    for (const reel_body *changed = start_round(scene, state); changed; changed = start_round(scene, state)) {
        if (++rounds == MAX_ROUNDS)
            return reel_fail_at(error, changed->pos,
                                "the starting values of '%s' depend on themselves in a cycle; "
                                "write a number for one of them",
                                changed->name);
    }
    for (const reel_body *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        for (size_t copy = 0; copy < (size_t)body->count; copy++) {
            const reel_actor actor = reel_actor_at(scene, state, body, copy);
            if (!reel_check_finite(&actor, "its starting values", body->pos, error))
                return false;
            if (!(reel_self(&actor)->mass >= 1e-9 && isfinite(reel_self(&actor)->mass)))
                return reel_fail_at(error, body->pos,
                                    "the mass of '%s' is not a positive number; correct its formula",
                                    body->name);
        }
    }
    reel_sense_pointer(scene, state);
    return true;
}
