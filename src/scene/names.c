// Live names -> slots in the state.
#include <string.h>

#include "core/suggest.h"
#include "scene/actor.h"
#include "scene/compile.h"

typedef struct named_slot {
    const char *name;
    size_t slot;
} named_slot;

static const char *const property_names[REEL_BUILT_IN_PROPERTIES] = {
    "x", "y", "angle", "scale", "opacity", "radius", "w", "h", "red", "green", "blue", "color's alpha",
};

static const named_slot body_slots[] = {
    {"dx", REEL_SLOT(reel_body_state, dx)},
    {"dy", REEL_SLOT(reel_body_state, dy)},
    {"speed", REEL_SLOT(reel_body_state, speed)},
    {"hover", REEL_SLOT(reel_body_state, hover)},
    {"held", REEL_SLOT(reel_body_state, held)},
    {"bounced", REEL_SLOT(reel_body_state, bounced)},
    {"hit", REEL_SLOT(reel_body_state, hit)},
    {"mass", REEL_SLOT(reel_body_state, mass)},
    {0},
};

static const named_slot world_slots[] = {
    {"time", REEL_SLOT(reel_world, time)},
    {"tick", REEL_SLOT(reel_world, tick)},
    {"pointer.x", REEL_POINTER_SLOT + REEL_VALUE_SLOT(REEL_X)},
    {"pointer.y", REEL_POINTER_SLOT + REEL_VALUE_SLOT(REEL_Y)},
    {"pointer.dx", REEL_POINTER_SLOT + REEL_SLOT(reel_body_state, dx)},
    {"pointer.dy", REEL_POINTER_SLOT + REEL_SLOT(reel_body_state, dy)},
    {"pointer.speed", REEL_POINTER_SLOT + REEL_SLOT(reel_body_state, speed)},
    {"pointer.down", REEL_SLOT(reel_world, down)},
    {"pointer.inside", REEL_SLOT(reel_world, inside)},
    {"pointer.pressed", REEL_SLOT(reel_world, pressed)},
    {"pointer.released", REEL_SLOT(reel_world, released)},
    {"pointer.moved", REEL_SLOT(reel_world, moved)},
    {0},
};

static const named_slot *find_slot(const named_slot *slots, const char *name)
{
    for (; slots->name; slots++) {
        if (strcmp(slots->name, name) == 0)
            return slots;
    }
    return NULL;
}

static void offer_slots(const named_slot *slots, reel_suggestion *hint)
{
    for (; slots->name; slots++)
        reel_suggest(hint, slots->name);
}

const char *reel_property_name(const reel_body *body, int property)
{
    return property < REEL_BUILT_IN_PROPERTIES ? property_names[property]
                                               : body->state_names[property - REEL_BUILT_IN_PROPERTIES];
}

static size_t property_slot(const reel_body *body, const char *name, bool with_velocities)
{
    for (int i = 0; i < (int)body->property_count; i++) {
        const char *known = reel_property_name(body, i);
        if (strcmp(known, name) == 0)
            return REEL_VALUE_SLOT(i);
        if (with_velocities && *name == 'v' && strcmp(known, name + 1) == 0)
            return REEL_VALUE_SLOT(i) + 1;
    }
    return 0;
}

size_t reel_find_property(const reel_body *body, bool with_velocities, reel_suggestion *hint)
{
    const size_t slot = property_slot(body, hint->typed, with_velocities);
    for (int i = 0; !slot && i < (int)body->property_count; i++) {
        if (i == REEL_ALPHA)
            continue;
        reel_suggest(hint, reel_property_name(body, i));
        if (with_velocities && i <= REEL_ANGLE) {
            g_autofree char *velocity = g_strconcat("v", reel_property_name(body, i), NULL);
            reel_suggest(hint, velocity);
        }
    }
    return slot;
}

bool reel_check_new_name(const reel_node *name, const reel_body *owner, GError **error)
{
    const char *text = name->text;
    if (!*text || text[reel_identifier_length(text)])
        return reel_fail_at(error, name->pos,
                            "'%.60s' is not a name; use letters, digits and '_', and start with a letter",
                            text);
    // Bodies are often named for their colour, and `red.x` cannot be mistaken for `red`.
    const reel_body plain = {.property_count = REEL_RED};
    g_autofree char *velocity = g_strconcat("v", text, NULL);
    const bool is_taken =
        reel_formula_reserves(text) || find_slot(world_slots, text) || find_slot(body_slots, text) ||
        g_strv_contains(REEL_CHOICES("width", "height", "pointer", "previous", "i", "color", "all"), text) ||
        property_slot(owner ? owner : &plain, text, true) || (owner && property_slot(owner, velocity, false));
    return !is_taken || reel_fail_at(error, name->pos,
                                     "'%s' is a built-in name; choose another, such as my_%s", text, text);
}

bool reel_use_copy(reel_context *context, const char *name, reel_pos pos)
{
    context->uses_copy = true;
    return context->body || context->item ||
           reel_fail_at(context->compiler.error, pos, "'%s' belongs to a counted body; use it in one", name);
}

// A counted body's bare name means the copy with the same index as the one that is running.
static bool pair_with(reel_context *context, const reel_body *body, reel_pos pos)
{
    if (context->item && !context->item->subject)
        context->item->subject = body;
    const reel_body *running = context->item ? context->item->subject : context->body;
    return (running && running->count == body->count) || body->count == 1 ||
           reel_fail_at(context->compiler.error, pos, "'%s' has %d copies; name one, such as %s.0",
                        body->name, body->count, body->name);
}

bool reel_find_body(reel_context *context, const char *name, reel_pos pos, bool any_copy, reel_body_ref *ref)
{
    GError **error = context->compiler.error;
    const char *dot = strchr(name, '.');
    g_autofree char *bare = g_strndup(name, dot ? (size_t)(dot - name) : strlen(name));
    const reel_body *body = g_hash_table_lookup(context->bodies, bare);
    if (context->names_unsure && (!body || body->counted))
        return false;
    if (!body) {
        reel_suggestion hint = {.typed = bare};
        for (size_t i = 0; i < MIN(context->scene->body_count, REEL_MOST_SUGGESTED); i++)
            reel_suggest(&hint, context->scene->bodies[i].name);
        reel_suggest(&hint, "pointer");
        return reel_fail_at(error, pos, "there is no body '%.60s'; %s", bare, reel_suggestion_text(&hint));
    }
    guint64 copy = 0;
    if (dot && !(body->counted && body->count &&
                 g_ascii_string_to_unsigned(dot + 1, 10, 0, (guint64)body->count - 1, &copy, NULL)))
        return reel_fail_at(error, pos, "there is no copy '%.60s'; '%s' has %d, numbered from 0", name, bare,
                            body->counted ? body->count : 0);
    if (!dot && body->counted && !any_copy && !pair_with(context, body, pos))
        return false;
    *ref = (reel_body_ref){body, copy, !dot && body->count != 1};
    return true;
}

// Marks what the formula needs the physics to work out.
static bool bind_member(reel_context *context, const reel_body *body, reel_suggestion *hint, size_t *slot)
{
    const named_slot *flag = find_slot(body_slots, hint->typed);
    *slot = flag ? flag->slot : reel_find_property(body, true, hint);
    reel_body *marked = g_hash_table_lookup(context->bodies, body->name);
    marked->takes_presses |= strcmp(hint->typed, "hit") == 0;
    marked->senses_hover |= strcmp(hint->typed, "hover") == 0;
    if (!flag && !*slot)
        offer_slots(body_slots, hint);
    return flag || *slot;
}

static bool bind_dotted(reel_context *context, const char *name, reel_pos pos, reel_binding *binding)
{
    const char *dot = strrchr(name, '.');
    g_autofree char *owner = g_strndup(name, (size_t)(dot - name));
    reel_body_ref ref = {0};
    reel_suggestion hint = {.typed = dot + 1};
    if (strcmp(owner, "previous") == 0) {
        if (!reel_use_copy(context, owner, pos))
            return false;
        *binding = (reel_binding){.origin = REEL_FROM_PREVIOUS};
        ref.body = context->item ? context->item->subject : context->body;
        if (!ref.body) {
            binding->slot =
                reel_find_property(&(reel_body){.property_count = REEL_BUILT_IN_PROPERTIES}, true, &hint);
            return binding->slot || reel_fail_at(context->compiler.error, pos, "'%.60s' is not known; %s",
                                                 name, reel_suggestion_text(&hint));
        }
    } else if (reel_find_body(context, owner, pos, false, &ref)) {
        *binding = (reel_binding){REEL_FROM_STATE, reel_copy_slot(ref.body, ref.copy),
                                  ref.paired ? ref.body->stride : 0};
    } else {
        return false;
    }
    size_t slot = 0;
    if (!bind_member(context, ref.body, &hint, &slot))
        return reel_fail_at(context->compiler.error, pos, "'%s' has no '%.60s'; %s", owner, hint.typed,
                            reel_suggestion_text(&hint));
    binding->slot += slot;
    return true;
}

static bool report_unknown(reel_context *context, reel_pos pos, reel_suggestion *hint)
{
    GError **error = context->compiler.error;
    const char *name = hint->typed;
    if (reel_node_entry(context->compiler.vars, name))
        return reel_fail_at(error, pos, "'%s' is a variable; write $%s", name, name);
    if (g_hash_table_contains(context->bodies, name) || strcmp(name, "pointer") == 0)
        return reel_fail_at(error, pos, "'%s' is not a number; write one of its values, such as %s.x", name,
                            name);
    for (size_t i = 0; !context->body && i < MIN(context->scene->body_count, REEL_MOST_SUGGESTED); i++) {
        const reel_body *body = &context->scene->bodies[i];
        if (find_slot(body_slots, name) || property_slot(body, name, true))
            return reel_fail_at(error, pos, "'%s' belongs to a body; say which, as in %s.%s", name,
                                body->name, name);
    }
    reel_suggest(hint, "width");
    reel_suggest(hint, "height");
    offer_slots(world_slots, hint);
    return reel_fail_at(error, pos, "unknown name '%.60s'; %s", name, reel_suggestion_text(hint));
}

bool reel_bind_name(reel_compiler *compiler, const char *name, reel_pos pos, reel_binding *binding)
{
    reel_context *context = reel_context_of(compiler);
    const named_slot *global = find_slot(world_slots, name);
    const reel_vec size = context->scene->canvas.size;
    reel_suggestion hint = {.typed = name};
    if (global) {
        *binding = (reel_binding){REEL_FROM_STATE, global->slot};
    } else if (size.y > 0 && (strcmp(name, "width") == 0 || strcmp(name, "height") == 0)) {
        *binding = (reel_binding){.origin = REEL_FROM_CONSTANT, .constant = *name == 'w' ? size.x : size.y};
    } else if (strcmp(name, "i") == 0) {
        *binding = (reel_binding){.origin = REEL_FROM_COPY};
        return reel_use_copy(context, name, pos);
    } else if (strcmp(name, "t") == 0 && context->in_script) {
        *binding = (reel_binding){.origin = REEL_FROM_VERB_TIME};
    } else if (strchr(name, '.') && !g_str_has_prefix(name, "pointer.")) {
        return bind_dotted(context, name, pos, binding);
    } else if (context->body && bind_member(context, context->body, &hint, &binding->slot)) {
        binding->origin = REEL_FROM_SELF;
    } else {
        return report_unknown(context, pos, &hint);
    }
    return true;
}
