#include "render/body.h"

reel_type_style reel_body_style(const reel_font *font, const reel_body *body)
{
    return (reel_type_style){
        font, body->size, body->wrap, REEL_ALIGN_CENTER, body->bold, .tabular = body->text.count > 0};
}

static void draw_shape(const reel_view *view, const reel_pen *pen, const reel_actor *actor, reel_ink ink)
{
    const reel_body *body = actor->body;
    const reel_property *p = reel_self(actor)->p;
    const reel_vec centre = {0, 0};
    const reel_box box = reel_box_around(centre, p[REEL_W].value, p[REEL_H].value);
    if (body->shape == REEL_CIRCLE) {
        reel_pen_circle(pen, centre, p[REEL_RADIUS].value, ink);
    } else if (body->shape == REEL_POLYGON) {
        reel_pen_points(pen, body->polygon.points, body->polygon.count, true, ink);
    } else if (body->shape == REEL_TEXT) {
        const reel_type_style style = reel_body_style(view->scene->canvas.font, body);
        const reel_text text =
            reel_typeset(view->typesetter, reel_view_text(view, &body->text, actor), &style);
        reel_text_draw(pen, &text, centre, (reel_vec){0.5, 0.5}, ink);
    } else if (body->shape == REEL_IMAGE && ink.width == 0) {
        reel_pen_image(pen, body->image, box);
    } else {
        reel_pen_box(pen, box, reel_actor_corner(actor), ink);
    }
}

void reel_body_draw(const reel_view *view, const reel_actor *actor, reel_pose pose, double opacity)
{
    const reel_body *body = actor->body;
    const reel_property *p = reel_self(actor)->p;
    reel_pen pen = reel_pen_within(&view->pen, pose);
    pen.opacity *= opacity;
    if (pen.opacity <= 0)
        return;
    // Like every starting value, a `random` here is drawn once.
    reel_scope scope = actor->scope;
    scope.tick = 0;
    if (body->shape == REEL_RECT)
        reel_view_eval(view, &body->corner, &scope); // Only for the check, which clamping it would hide.
    reel_ink stroke = {0};
    if (body->stroke.color.given) {
        stroke = (reel_ink){reel_paint_eval(&body->stroke.color, &scope),
                            reel_view_eval(view, &body->stroke.width, &scope)};
    }
    // Over letters an outline would eat into them.
    const bool strokes_first = body->shape == REEL_TEXT;
    if (stroke.width > 0 && strokes_first)
        draw_shape(view, &pen, actor, stroke);
    draw_shape(view, &pen, actor,
               (reel_ink){{p[REEL_RED].value, p[REEL_GREEN].value, p[REEL_BLUE].value, p[REEL_ALPHA].value}});
    if (stroke.width > 0 && !strokes_first)
        draw_shape(view, &pen, actor, stroke);
}
