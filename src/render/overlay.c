#include "render/overlay.h"

#include <string.h>

static const reel_overlay_type *type_of(const reel_item *item)
{
    return (const reel_overlay_type *)item->kind;
}

static double fade_of(const reel_item *item)
{
    return isnan(item->fade) ? type_of(item)->fade : item->fade;
}

static const reel_showing *showing_of(const reel_item *item, const double *state, size_t copy)
{
    return (const reel_showing *)(state + item->showing_slot) + copy;
}

bool reel_overlays_update(const reel_scene *scene, double *state, double *memory, bool starts, GError **error)
{
    if (reel_world_of(state)->tick == 0)
        memset(memory, 0, scene->memory_count * sizeof *memory);
    for (const reel_item *item = scene->show.items; item < scene->show.items + scene->show.count; item++) {
        const double pace = starts || fade_of(item) == 0      ? 1
                            : reel_world_of(state)->tick == 0 ? 0
                                                              : 1 / (fade_of(item) * scene->tick_rate);
        for (size_t copy = 0; copy < item->copies; copy++) {
            const reel_actor actor = reel_actor_at(scene, state, item->subject, copy);
            const double when = reel_eval(&item->when, &actor.scope);
            if (!isfinite(when))
                return reel_fail_not_finite(state, item->pos, "overlay", item->kind->name, error);
            reel_showing *showing = (reel_showing *)showing_of(item, state, copy);
            *showing =
                (reel_showing){when != 0, reel_clamp(showing->level + (when != 0 ? pace : -pace), 0, 1)};
            if (type_of(item)->remember)
                type_of(item)->remember(item->args, &actor, when != 0,
                                        memory + item->slot + item->slot_count * copy);
        }
    }
    return true;
}

static const double glance_seconds = 2;

double reel_overlays_busy_until(const reel_scene *scene, const double *before, const double *after)
{
    double until = 0;
    for (const reel_item *item = scene->show.items; item < scene->show.items + scene->show.count; item++) {
        for (size_t copy = 0; copy < item->copies; copy++) {
            const bool shown = showing_of(item, after, copy)->shown != 0;
            if (shown == (before && showing_of(item, before, copy)->shown != 0))
                continue;
            double reading =
                shown && type_of(item)->reading_time ? type_of(item)->reading_time(item->args) : 0;
            if (type_of(item)->labels && !before && scene->body_count)
                reading = fmin(reading, glance_seconds);
            until = fmax(until, reel_world_of(after)->time + reading + (before ? fade_of(item) : 0));
        }
    }
    return until;
}

bool reel_overlays_need_endings(const reel_scene *scene)
{
    for (size_t i = 0; i < scene->show.count; i++) {
        if (type_of(&scene->show.items[i])->needs_endings)
            return true;
    }
    return false;
}

bool reel_overlays_draw(const reel_view *view, bool under, GError **error)
{
    const reel_scene *scene = view->scene;
    reel_sketch sketch = {view, .pen = view->pen, .time = reel_world_of(view->state)->time,
                          .unit = reel_scene_unit(scene), .ink = reel_scene_ink(scene)};
    for (const reel_item *item = scene->show.items; item < scene->show.items + scene->show.count; item++) {
        for (size_t copy = 0; item->under == under && copy < item->copies; copy++) {
            const reel_showing *showing = showing_of(item, view->state, copy);
            sketch.shown = showing->shown != 0;
            sketch.pen.opacity = fade_of(item) == 0 ? showing->shown : showing->level;
            if (sketch.pen.opacity == 0)
                continue;
            sketch.actor = reel_actor_at(scene, view->state, item->subject, copy);
            sketch.slot = item->slot + item->slot_count * copy;
            sketch.memory = view->memory + sketch.slot;
            type_of(item)->draw(item->args, &sketch);
        }
        if (view->pen.picture->faulty)
            return reel_fail_not_finite(view->state, item->pos, "overlay", item->kind->name, error);
    }
    return true;
}

// Subtitlers allow about 17 letters, or 7 Chinese characters, a second.
double reel_reading_time(const char *text)
{
    double seconds = 0.5;
    for (; *text; text = g_utf8_next_char(text))
        seconds += g_unichar_iswide(g_utf8_get_char(text)) ? 1 / 7.0 : 1 / 17.0;
    return MIN(seconds, 30);
}

static reel_vec anchor_of(const reel_placing *placing)
{
    const int column = placing->anchor % 3, row = placing->anchor / 3;
    return (reel_vec){column / 2.0, row / 2.0};
}

static reel_box within_margins(const reel_sketch *sketch)
{
    return reel_box_grown(reel_scene_box(sketch->actor.scene), -REEL_MARGIN_UNITS * sketch->unit);
}

static reel_vec anchor_point(const reel_sketch *sketch, const reel_placing *placing)
{
    const reel_box room = within_margins(sketch);
    const reel_vec anchor = anchor_of(placing);
    const reel_vec at = placing->at.count ? reel_sketch_point(sketch, &placing->at)
                                          : (reel_vec){reel_mix(room.left, room.right, anchor.x),
                                                       reel_mix(room.top, room.bottom, anchor.y)};
    return reel_add(at, reel_pair_eval(&placing->offset, &sketch->actor.scope));
}

reel_box reel_sketch_place(const reel_sketch *sketch, const reel_placing *placing, reel_vec size)
{
    const reel_vec at = anchor_point(sketch, placing), anchor = anchor_of(placing);
    const double left = at.x - size.x * anchor.x, top = at.y - size.y * anchor.y;
    return (reel_box){left, top, left + size.x, top + size.y};
}

double reel_sketch_room(const reel_sketch *sketch)
{
    const reel_box room = within_margins(sketch);
    return room.right - room.left;
}

void reel_sketch_card(const reel_sketch *sketch, reel_box box)
{
    reel_color paper = sketch->actor.scene->canvas.background;
    if (paper.alpha <= 0.5)
        paper = reel_rgb(0xFFFFFF);
    const reel_color card = {reel_mix(paper.red, sketch->ink.red, 0.045),
                             reel_mix(paper.green, sketch->ink.green, 0.045),
                             reel_mix(paper.blue, sketch->ink.blue, 0.045), 1};
    reel_pen_box(&sketch->pen, box, 8 * sketch->unit, (reel_ink){card});
}
