#include "render/overlay.h"

static const double afterglow_seconds = 0.45, line_height = 1.5;

typedef struct light {
    int line;
    reel_formula when;
} light;

typedef struct code_args {
    const char *text;
    reel_placing placing;
    reel_formula size;
    reel_list light;
    reel_paint color, glow;
    char **lines;
} code_args;

static const reel_field light_fields[] = {
    REEL_FIELD(integer, light, line, .required = true, .min = 1, .max = G_MAXINT, .doc = "The line, from 1."),
    REEL_FIELD(formula, light, when, .initial = "true",
               .doc = "It is lit while this is true, and then fades, so that one tick is enough."),
    {0},
};

static const reel_field code_fields[] = {
    REEL_FIELD(literal, code_args, text, .shorthand = true, .required = true,
               .doc = "The code. Nothing in it is interpreted."),
    REEL_PLACING_FIELDS(code_args, "top-left"),
    REEL_FIELD(formula, code_args, size, .min = 0.01, .max = 1e5,
               .doc = "The font size. By default 13 u; it shrinks to fit the canvas."),
    REEL_FIELD(records, code_args, light, .fields = light_fields, .size = sizeof(light),
               .doc = "Lines to light up."),
    REEL_FIELD(color, code_args, color, .doc = "The text's."),
    REEL_FIELD(color, code_args, glow, .initial = "rgb(255 196 0 / 0.42)", .doc = "The lights'."),
    {0},
};

static bool code_prepare(reel_compiler *compiler, void *data, reel_pos pos)
{
    code_args *args = data;
    g_autofree char *trimmed = g_strchomp(g_strdup(args->text));
    args->lines = reel_arena_adopt(compiler->arena, g_strsplit(trimmed, "\n", 0), (GDestroyNotify)g_strfreev);
    const int count = (int)g_strv_length(args->lines);
    for (size_t i = 0; i < args->light.count; i++) {
        const int line = ((const light *)args->light.items)[i].line;
        if (line > count)
            return reel_fail_at(compiler->error, pos,
                                "line %d is to be lit, but the code has %d; count its lines from 1", line,
                                count);
    }
    return true;
}

// For each light, the time at which it will have faded.
static size_t code_slots(const void *data)
{
    return ((const code_args *)data)->light.count;
}

static void code_remember(const void *data, const reel_actor *actor, bool shown G_GNUC_UNUSED,
                          double *dark_at)
{
    const code_args *args = data;
    for (size_t i = 0; i < args->light.count; i++) {
        const double when = reel_eval(&((const light *)args->light.items)[i].when, &actor->scope);
        if (when != 0)
            dark_at[i] = isfinite(when) ? reel_world_of(actor->scope.state)->time + afterglow_seconds : NAN;
    }
}

static void code_draw(const void *data, const reel_sketch *sketch)
{
    const code_args *args = data;
    const size_t count = g_strv_length(args->lines);
    reel_text *lines = reel_arena_array(sketch->pen.picture->arena, reel_text, count);
    // Everything is measured in ems, and the pen scales it.
    const reel_vec padding = {1, 0.7};
    reel_vec extent = {0, (double)count * line_height + 2 * padding.y};
    for (size_t i = 0; i < count; i++) {
        lines[i] = reel_typeset(sketch->view->typesetter, args->lines[i],
                                &(reel_type_style){.size = 1, .monospaced = true});
        extent.x = fmax(extent.x, lines[i].extent.x + 2 * padding.x);
    }
    const double tallest = sketch->actor.scene->canvas.size.y - 2 * REEL_MARGIN_UNITS * sketch->unit;
    const double size = fmin(reel_sketch_size(sketch, &args->size, 13),
                             fmin(reel_sketch_room(sketch) / extent.x, tallest / extent.y));
    const reel_box card = reel_sketch_place(sketch, &args->placing, reel_mul(extent, size));
    const reel_pen pen = reel_pen_at(&sketch->pen, (reel_vec){card.left, card.top}, size);
    reel_sketch_card(sketch, card);

    for (size_t i = 0; i < args->light.count; i++) {
        const double top = padding.y + (((const light *)args->light.items)[i].line - 1) * line_height;
        pen.picture->faulty |= isnan(sketch->memory[i]);
        const double strength = reel_smooth((sketch->memory[i] - sketch->time) / afterglow_seconds * 1.5);
        reel_pen_box(&pen, (reel_box){padding.x / 2, top, extent.x - padding.x / 2, top + line_height}, 0.3,
                     (reel_ink){reel_faded(reel_sketch_color(sketch, &args->glow, 1), strength)});
    }
    for (size_t i = 0; i < count; i++)
        reel_text_draw(&pen, &lines[i], (reel_vec){padding.x, padding.y + ((double)i + 0.5) * line_height},
                       (reel_vec){0, 0.5}, (reel_ink){reel_sketch_color(sketch, &args->color, 1)});
}

static double code_reading_time(const void *data)
{
    return fmin(reel_reading_time(((const code_args *)data)->text), 5);
}

const reel_overlay_type reel_overlay_code = {
    .kind = {"code", "Monospaced text on a card, with lines lit by formulas.", code_fields, sizeof(code_args),
             .prepare = code_prepare, .slots = code_slots},
    .draw = code_draw,
    .remember = code_remember,
    .reading_time = code_reading_time,
};
