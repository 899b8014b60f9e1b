// Whole states.
#include <string.h>

#include "scene/actor.h"

void reel_actor_name(const reel_actor *actor, GString *text)
{
    g_string_append(text, actor->body->name);
    if (actor->body->counted)
        g_string_append_printf(text, ".%zu", actor->scope.copy);
}

static void blend_body(const double *after_slots, double share, size_t property_count, double *blended_slots)
{
    const reel_body_state *after = (const reel_body_state *)after_slots;
    reel_body_state *blended = (reel_body_state *)blended_slots;
    const uint64_t jumped = (uint64_t)after->jumped;
    // A bounce is not smoothed over: movement is what is on screen, and velocity turns at the bounce itself.
    const double moved = after->bounced != 0 || blended->bounced != 0 ? 1 : share;
    const double turned = after->bounced != 0 ? 0 : share;
    blended->dx = reel_mix(blended->dx, after->dx, moved);
    blended->dy = reel_mix(blended->dy, after->dy, moved);
    blended->speed = reel_mix(blended->speed, after->speed, moved);
    for (size_t i = 0; i < property_count; i++) {
        if (!(jumped >> i & 1))
            blended->p[i].value = reel_mix(blended->p[i].value, after->p[i].value, share);
        blended->p[i].velocity = reel_mix(blended->p[i].velocity, after->p[i].velocity, turned);
    }
}

void reel_state_blend(const reel_scene *scene, const double *before, const double *after, double share,
                      double *blended)
{
    memcpy(blended, before, scene->slot_count * sizeof *blended);
    ((reel_world *)blended)->time += share / scene->tick_rate;
    blend_body(after + REEL_POINTER_SLOT, share, 2, blended + REEL_POINTER_SLOT);
    for (const reel_body *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        for (size_t copy = 0; copy < (size_t)body->count; copy++) {
            const size_t slot = reel_copy_slot(body, copy);
            blend_body(after + slot, share, body->property_count, blended + slot);
        }
    }
    for (const reel_item *item = scene->show.items; item < scene->show.items + scene->show.count; item++) {
        reel_showing *showings = (reel_showing *)(blended + item->showing_slot);
        const reel_showing *later = (const reel_showing *)(after + item->showing_slot);
        for (size_t copy = 0; item->fade != 0 && copy < item->copies; copy++)
            showings[copy].level = reel_mix(showings[copy].level, later[copy].level, share);
    }
}
