#include "render/overlay.h"

typedef struct text_args {
    reel_template text;
    reel_placing placing;
    reel_formula size, wrap, max_height;
    reel_paint color;
    bool bold, monospaced;
} text_args;

static const reel_field text_fields[] = {
    REEL_FIELD(text, text_args, text, .shorthand = true, .required = true, .doc = "What it says."),
    REEL_PLACING_FIELDS(text_args, "center"),
    REEL_FIELD(formula, text_args, size, .min = 0, .max = 1e5, .doc = "The font size. By default 22 u."),
    REEL_FIELD(color, text_args, color, .doc = "By default whatever reads well."),
    REEL_FIELD(flag, text_args, bold, .initial = "false", .doc = "Sets it in bold."),
    REEL_FIELD(flag, text_args, monospaced, .initial = "false", .doc = "Sets it in the font for code."),
    REEL_FIELD(formula, text_args, wrap, .min = 0, .max = INFINITY,
               .doc = "The width at which it wraps. By default the canvas's, less its margins."),
    REEL_FIELD(formula, text_args, max_height, .min = 0, .max = INFINITY,
               .doc = "The text shrinks until it is no taller than this."),
    {0},
};

static void text_draw(const void *data, const reel_sketch *sketch)
{
    const text_args *args = data;
    const reel_type_style style = {
        sketch->actor.scene->canvas.font,
        reel_sketch_size(sketch, &args->size, 22),
        reel_sketch_size(sketch, &args->wrap, reel_sketch_room(sketch) / sketch->unit),
        reel_placing_align(&args->placing),
        args->bold,
        args->monospaced,
        args->text.count > 0,
    };
    if (style.size <= 0)
        return;
    const char *words = reel_view_text(sketch->view, &args->text, &sketch->actor);
    const double max_height = reel_sketch_size(sketch, &args->max_height, INFINITY);
    const reel_text text = reel_typeset_within(sketch->view->typesetter, words, style, max_height);
    const reel_box box = reel_sketch_place(sketch, &args->placing, text.extent);
    reel_text_draw(&sketch->pen, &text, (reel_vec){box.left, box.top}, (reel_vec){0, 0},
                   (reel_ink){reel_sketch_color(sketch, &args->color, 1)});
}

static double text_reading_time(const void *data)
{
    return reel_reading_time(((const text_args *)data)->text.text);
}

const reel_overlay_type reel_overlay_text = {
    .kind = {"text", "A label, a title or a live value.", text_fields, sizeof(text_args)},
    .draw = text_draw,
    .reading_time = text_reading_time,
    .labels = true,
};
