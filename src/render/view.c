#include "render/view.h"

#include "render/body.h"
#include "render/overlay.h"
#include "render/trails.h"

const char *reel_view_text(const reel_view *view, const reel_template *template, const reel_actor *actor)
{
    const char *text = reel_template_eval(template, &actor->scope, view->buffer);
    view->pen.picture->faulty |= !text;
    return text ? text : "";
}

bool reel_fail_not_finite(const double *state, reel_pos pos, const char *kind, const char *name,
                          GError **error)
{
    return reel_fail_at(error, pos,
                        "a value of %s '%s' is not finite, at tick %.0f; look for a division by zero", kind,
                        name, reel_world_of(state)->tick);
}

static bool draw_bodies(const reel_view *view, GError **error)
{
    const reel_scene *scene = view->scene;
    for (const reel_body *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        for (size_t copy = 0; copy < (size_t)body->count; copy++) {
            const reel_actor actor = reel_actor_at(scene, view->state, body, copy);
            reel_body_draw(view, &actor, reel_actor_pose(&actor), reel_actor_opacity(&actor));
        }
        if (view->pen.picture->faulty)
            return reel_fail_not_finite(view->state, body->pos, "body", body->name, error);
    }
    return true;
}

bool reel_view_draw(const reel_view *view, const reel_trails *trails, double tick, GError **error)
{
    if (!reel_overlays_draw(view, true, error))
        return false;
    if (trails)
        reel_trails_draw(trails, &view->pen, tick);
    return draw_bodies(view, error) && reel_overlays_draw(view, false, error);
}

bool reel_view_draw_panel(const reel_view *view, const reel_template *label, bool has_left, bool has_above,
                          GError **error)
{
    const reel_scene *scene = view->scene;
    const double unit = reel_scene_unit(scene);
    const reel_vec size = scene->canvas.size;
    const reel_ink rule = {reel_faded(reel_scene_ink(scene), 0.16)};
    if (has_left)
        reel_pen_box(&view->pen, (reel_box){0, 0, 1.5 * unit, size.y}, 0, rule);
    if (has_above)
        reel_pen_box(&view->pen, (reel_box){has_left ? 1.5 * unit : 0, 0, size.x, 1.5 * unit}, 0, rule);
    if (!label->text)
        return true;
    const reel_actor actor = reel_actor_at(scene, view->state, NULL, 0);
    const reel_type_style style = {scene->canvas.font, 19 * unit,    size.x - 32 * unit,
                                   REEL_ALIGN_CENTER,  .bold = true, .tabular = label->count > 0};
    // A long label shrinks, rather than hang down into the scene.
    const reel_text text =
        reel_typeset_within(view->typesetter, reel_view_text(view, label, &actor), style, 40 * unit);
    reel_text_draw(&view->pen, &text, (reel_vec){size.x / 2, 14 * unit}, (reel_vec){0.5, 0},
                   (reel_ink){reel_scene_ink(scene)});
    return !view->pen.picture->faulty ||
           reel_fail_not_finite(view->state, label->pos, "the panel's", "label", error);
}
