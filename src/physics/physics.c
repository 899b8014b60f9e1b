// One tick: the pointer's events, then each body's steps.
#include <float.h>

#include "physics/collisions.h"

struct reel_physics {
    const reel_scene *scene;
    reel_arena *arena;
    reel_items *programs; ///< Each body's steps, with the implied `move`.
    reel_collisions *collisions;
    GArray *clicks, *waiting;
};

static const reel_step_type *type_of(const reel_item *step)
{
    return (const reel_step_type *)step->kind;
}

static reel_items with_move(reel_arena *arena, const reel_body *body)
{
    const reel_items steps = body->motion;
    size_t place = steps.count;
    for (size_t i = steps.count; i-- > 0;) {
        const reel_step_type *type = type_of(&steps.items[i]);
        if (type == &reel_step_move)
            return steps;
        if (type->places_move)
            place = i + (type->places_move(steps.items[i].args) == REEL_MOVE_AFTER);
    }
    reel_item *items = reel_arena_array(arena, reel_item, steps.count + 1);
    for (size_t i = 0; i < steps.count; i++)
        items[i + (i >= place)] = steps.items[i];
    items[place] = (reel_item){.kind = &reel_step_move.kind, .pos = body->pos, .when.constant = 1};
    return (reel_items){items, steps.count + 1};
}

reel_physics *reel_physics_new(const reel_scene *scene, GError **error)
{
    g_autoptr(reel_physics) physics = g_new0(reel_physics, 1);
    physics->scene = scene;
    physics->arena = reel_arena_new();
    physics->clicks = g_array_new(false, false, sizeof(reel_click));
    physics->waiting = g_array_new(false, false, sizeof(reel_turn));
    physics->programs = reel_arena_array(physics->arena, reel_items, scene->body_count);
    for (size_t i = 0; i < scene->body_count; i++)
        physics->programs[i] = with_move(physics->arena, &scene->bodies[i]);
    physics->collisions = reel_collisions_new(scene, error);
    return physics->collisions ? g_steal_pointer(&physics) : NULL;
}

void reel_physics_free(reel_physics *physics)
{
    if (!physics)
        return;
    reel_collisions_free(physics->collisions);
    g_array_unref(physics->clicks);
    g_array_unref(physics->waiting);
    reel_arena_free(physics->arena);
    g_free(physics);
}

static bool report_not_finite(const reel_actor *actor, const char *prefix, const char *value,
                              const char *step, reel_pos pos, GError **error)
{
    g_autoptr(GString) name = g_string_new(NULL);
    reel_actor_name(actor, name);
    return reel_fail_at(error, pos,
                        "%s%s of body '%s' is not finite after %s, at tick %.0f; look for a division by "
                        "zero, or a spring so stiff that it blows up",
                        prefix, value, name->str, step, actor->scope.tick);
}

static bool is_finite(const reel_actor *actor)
{
    const double *numbers = actor->scope.self + REEL_VALUE_SLOT(0);
    int64_t unbounded = 0;
    for (size_t i = 0; i < 2 * actor->body->property_count; i++)
        unbounded |= !(fabs(numbers[i]) <= DBL_MAX);
    return !unbounded;
}

bool reel_check_finite(const reel_actor *actor, const char *step, reel_pos pos, GError **error)
{
    for (int i = 0; i < (int)actor->body->property_count; i++) {
        const reel_property *property = &reel_self(actor)->p[i];
        if (!isfinite(property->value) || !isfinite(property->velocity))
            return report_not_finite(actor, isfinite(property->value) ? "v" : "",
                                     reel_property_name(actor->body, i), step, pos, error);
    }
    return true;
}

void reel_sense_pointer(const reel_scene *scene, double *state)
{
    const reel_vec at = reel_position(reel_pointer_of(state));
    ((reel_world *)state)->inside = reel_boxes_meet(reel_box_around(at, 0, 0), reel_scene_box(scene));
    for (const reel_body *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        for (size_t copy = 0; body->senses_hover && copy < (size_t)body->count; copy++) {
            const reel_actor actor = reel_actor_at(scene, state, body, copy);
            ((reel_body_state *)(state + reel_copy_slot(body, copy)))->hover =
                reel_actor_contains(&actor, at);
        }
    }
}

static const double *take_press(const reel_scene *scene, double *state, reel_vec at)
{
    for (size_t i = scene->body_count; i-- > 0;) {
        const reel_body *body = &scene->bodies[i];
        for (size_t copy = (size_t)body->count; body->takes_presses && copy-- > 0;) {
            const reel_actor actor = reel_actor_at(scene, state, body, copy);
            if (reel_actor_contains(&actor, at)) {
                ((reel_body_state *)(state + reel_copy_slot(body, copy)))->hit = 1;
                return actor.scope.self;
            }
        }
    }
    return NULL;
}

static void record_movement(reel_body_state *self, const reel_body_state *before)
{
    const reel_vec movement = reel_sub(reel_position(self), reel_position(before));
    self->dx = movement.x;
    self->dy = movement.y;
    self->speed = reel_length(movement);
}

static void deliver(reel_physics *physics, const double *before, double *state,
                    const reel_pointer_event *events, size_t count)
{
    const reel_scene *scene = physics->scene;
    reel_world *world = (reel_world *)state;
    reel_body_state *pointer = (reel_body_state *)(state + REEL_POINTER_SLOT);
    world->pressed = world->released = world->moved = 0;
    for (const reel_body *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        for (size_t copy = 0; body->takes_presses && copy < (size_t)body->count; copy++)
            ((reel_body_state *)(state + reel_copy_slot(body, copy)))->hit = 0;
    }
    g_array_set_size(physics->clicks, 0);
    for (const reel_pointer_event *event = events; event < events + count; event++) {
        if (event->at.x != pointer->p[REEL_X].value || event->at.y != pointer->p[REEL_Y].value)
            world->moved = 1;
        pointer->p[REEL_X].value = event->at.x;
        pointer->p[REEL_Y].value = event->at.y;
        if (event->down == (world->down != 0))
            continue;
        world->down = event->down;
        *(event->down ? &world->pressed : &world->released) = 1;
        const reel_click click = {*event, event->down ? take_press(scene, state, event->at) : NULL};
        g_array_append_val(physics->clicks, click);
    }
    record_movement(pointer, reel_pointer_of(before));
    pointer->p[REEL_X].velocity = pointer->dx;
    pointer->p[REEL_Y].velocity = pointer->dy;
    reel_sense_pointer(scene, state);
}

// A velocity that a step had taken over, and has now let go of, must not carry the body on for ever.
static void drop_lapsed_velocities(const reel_turn *turn)
{
    const uint64_t lapsed = (uint64_t)turn->before->driven & ~(uint64_t)turn->self->driven;
    for (size_t i = 0; lapsed >> i; i++) {
        if (lapsed >> i & 1 && turn->self->p[i].velocity == turn->before->p[i].velocity)
            turn->self->p[i].velocity = 0;
    }
}

static bool fail_after(const reel_turn *turn, const reel_item *step, GError **error)
{
    g_autofree char *name = g_strdup_printf("step '%s'", step->kind->name);
    return reel_check_finite(&turn->actor, name, step->pos, error) &&
           report_not_finite(&turn->actor, "", "a formula", name, step->pos, error);
}

static bool run_steps(reel_physics *physics, double *state, reel_turn *turn, GError **error)
{
    const reel_items *program = &physics->programs[turn->actor.body - physics->scene->bodies];
    bool stopped = false;
    while (turn->next < program->count) {
        const reel_item *step = &program->items[turn->next++];
        if (stopped && !(turn->self->held != 0 && type_of(step)->runs_while_held))
            continue;
        if (reel_turn_eval(turn, &step->when) == 0)
            continue;
        turn->slots = state + step->slot + step->slot_count * turn->actor.scope.copy;
        const reel_flow flow = type_of(step)->run(step->args, turn);
        if (turn->faulty || !is_finite(&turn->actor))
            return fail_after(turn, step, error);
        if (flow == REEL_WAIT && !stopped) {
            g_array_append_val(physics->waiting, *turn);
            return true;
        }
        stopped |= flow == REEL_STOP;
    }
    if (!turn->gripped)
        turn->self->held = 0;
    if (!stopped)
        drop_lapsed_velocities(turn);
    record_movement(turn->self, turn->before);
    return true;
}

static bool run_body(reel_physics *physics, const reel_body *body, const double *before, double *state,
                     GError **error)
{
    for (size_t copy = 0; copy < (size_t)body->count; copy++) {
        const size_t slot = reel_copy_slot(body, copy);
        reel_turn turn = {
            .actor = reel_actor_at(physics->scene, state, body, copy),
            .self = (reel_body_state *)(state + slot),
            .before = (const reel_body_state *)(before + slot),
            .clicks = (const reel_click *)physics->clicks->data,
            .click_count = physics->clicks->len,
            .collisions = physics->collisions,
        };
        turn.self->jumped = turn.self->driven = turn.self->pull[0] = turn.self->pull[1] = 0;
        turn.self->bounced = turn.self->walled = 0;
        if (!run_steps(physics, state, &turn, error))
            return false;
    }
    return true;
}

// A body with several `collide` steps waits at each in turn.
static bool collide(reel_physics *physics, const double *before, double *state, GError **error)
{
    while (reel_collisions_resolve(physics->collisions, before, state)) {
        const guint count = physics->waiting->len;
        for (guint i = 0; i < count; i++) {
            reel_turn turn = g_array_index(physics->waiting, reel_turn, i);
            if (!run_steps(physics, state, &turn, error))
                return false;
        }
        g_array_remove_range(physics->waiting, 0, count);
    }
    for (const reel_body *body = physics->scene->bodies; body <= reel_collisions_last(physics->collisions);
         body++) {
        for (size_t copy = 0; copy < (size_t)body->count; copy++) {
            const size_t slot = reel_copy_slot(body, copy);
            const reel_actor actor = reel_actor_at(physics->scene, state, body, copy);
            if (!is_finite(&actor))
                return reel_check_finite(&actor, "step 'collide'", body->pos, error);
            record_movement((reel_body_state *)(state + slot), (const reel_body_state *)(before + slot));
        }
    }
    return true;
}

bool reel_physics_tick(reel_physics *physics, const double *before, double *state,
                       const reel_pointer_event *events, size_t event_count, GError **error)
{
    const reel_scene *scene = physics->scene;
    g_array_set_size(physics->waiting, 0);
    deliver(physics, before, state, events, event_count);
    for (const reel_body *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        if (!run_body(physics, body, before, state, error))
            return false;
        if (body == reel_collisions_last(physics->collisions) && !collide(physics, before, state, error))
            return false;
    }
    return true;
}
