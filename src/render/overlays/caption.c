#include "render/overlay.h"

typedef struct caption_args {
    reel_template text;
    reel_placing placing;
    reel_formula size;
    reel_paint color, background;
} caption_args;

static const reel_field caption_fields[] = {
    REEL_FIELD(text, caption_args, text, .shorthand = true, .required = true, .doc = "What it says."),
    REEL_PLACING_FIELDS(caption_args, "bottom"),
    REEL_FIELD(formula, caption_args, size, .min = 0.01, .max = 1e5,
               .doc = "The font size. By default 16 u."),
    REEL_FIELD(color, caption_args, color, .initial = "white", .doc = "The text's."),
    REEL_FIELD(color, caption_args, background, .doc = "The plate's. By default nearly black."),
    {0},
};

static void caption_draw(const void *data, const reel_sketch *sketch)
{
    const caption_args *args = data;
    const reel_scene *scene = sketch->actor.scene;
    const char *words = reel_view_text(sketch->view, &args->text, &sketch->actor);
    GString *captions = sketch->pen.picture->captions;
    if (!*words)
        return;
    if (sketch->shown)
        g_string_append_printf(captions, "%s\n", words);

    const double size = reel_sketch_size(sketch, &args->size, 16);
    const reel_vec padding = {size * 0.8, size * 0.42};
    const reel_type_style style = {scene->canvas.font, size,
                                   MIN(reel_sketch_room(sketch) - 2 * padding.x, 34 * size),
                                   REEL_ALIGN_CENTER, .tabular = args->text.count > 0};
    const reel_text text = reel_typeset(sketch->view->typesetter, words, &style);
    const reel_box plate =
        reel_sketch_place(sketch, &args->placing, reel_add(text.extent, reel_mul(padding, 2)));
    const reel_color plain =
        reel_faded(reel_rgb(reel_color_is_dark(scene->canvas.background) ? 0x343A4A : 0x1F2430), 0.92);

    // Only the upper half of a fade shows, so that one caption has gone before the next comes.
    reel_pen pen = sketch->pen;
    pen.opacity = reel_smooth(2 * pen.opacity - 1);
    reel_pen_box(&pen, plate, size * 0.5,
                 (reel_ink){reel_paint_or(&args->background, &sketch->actor.scope, plain)});
    reel_text_draw(&pen, &text, reel_add((reel_vec){plate.left, plate.top}, padding), (reel_vec){0, 0},
                   (reel_ink){reel_sketch_color(sketch, &args->color, 1)});
}

static double caption_reading_time(const void *data)
{
    return reel_reading_time(((const caption_args *)data)->text.text);
}

const reel_overlay_type reel_overlay_caption = {
    .kind = {"caption",
             "A subtitle on a plate, wrapped to fit. `-o FILE.srt` and `-o FILE.vtt` write the captions out.",
             caption_fields, sizeof(caption_args)},
    .draw = caption_draw,
    .reading_time = caption_reading_time,
    .fade = 0.3,
};
