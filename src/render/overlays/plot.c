#include "core/limits.h"
#include "core/number.h"
#include "render/overlay.h"

enum { MAX_SAMPLES = 1024, MAX_SERIES = 16 };

typedef struct series {
    reel_formula value;
    const char *written;
    reel_template label;
    reel_paint color;
    bool dashed;
} series;

typedef struct plot_args {
    reel_list series;
    reel_placing placing;
    reel_vec size;
    double min, max, from, until;
    reel_template x_label, y_label;
    reel_formula text_size;
    bool legend, down, preview;
} plot_args;

/// When the samples are full, every other one is dropped, so that memory does not grow with the clip.
typedef struct plot_memory {
    double count, ticks_apart;
    double least, most, end;
    double samples[]; ///< For each moment, each series.
} plot_memory;

static bool read_plotted(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    ((series *)value)->written = node->text;
    return reel_type_formula.read(compiler, field, node, value);
}

static const reel_type reel_type_plotted = {"formula", REEL_NUMBER_SCHEMA, read_plotted};

static const reel_field series_fields[] = {
    REEL_FIELD(plotted, series, value, .shorthand = true, .required = true, .doc = "What to plot."),
    REEL_FIELD(text, series, label,
               .doc = "Its name in the legend. By default the formula; an empty text leaves it out."),
    REEL_FIELD(color, series, color,
               .doc = "By default the next of a set that colour-blind viewers can tell apart."),
    REEL_FIELD(flag, series, dashed, .initial = "false",
               .doc = "Draws it thin and in dashes, as for a target."),
    {0},
};

static const reel_field plot_fields[] = {
    REEL_FIELD(records, plot_args, series, .shorthand = true, .required = true, .fields = series_fields,
               .size = sizeof(series), .min = 1, .max = MAX_SERIES, .doc = "The curves."),
    REEL_PLACING_FIELDS(plot_args, "bottom"),
    REEL_FIELD(point, plot_args, size, .min = 1, .max = INFINITY,
               .doc = "By default the canvas's width less its margins, and 40% of its height."),
    REEL_FIELD(number, plot_args, min,
               .doc = "The lowest value shown. By default the least of the whole run, in all panels."),
    REEL_FIELD(number, plot_args, max, .doc = "The highest value shown. Likewise."),
    REEL_FIELD(seconds, plot_args, from, .initial = "0", .min = 0, .max = REEL_MAX_SECONDS,
               .doc = "The scene's time at which the plot starts, and which its axis calls 0."),
    REEL_FIELD(seconds, plot_args, until, .min = 0.001, .max = INFINITY,
               .doc = "Where the time axis ends. By default at the scene's end."),
    REEL_FIELD(flag, plot_args, down, .initial = "false", .doc = "Values grow downward, as y does."),
    REEL_FIELD(text, plot_args, x_label, .initial = "seconds", .doc = "The time axis's label."),
    REEL_FIELD(text, plot_args, y_label, .doc = "The other axis's label."),
    REEL_FIELD(flag, plot_args, legend, .initial = "true", .doc = "Names the curves."),
    REEL_FIELD(flag, plot_args, preview, .initial = "false",
               .doc = "Shows the whole run faintly from the first frame."),
    REEL_FIELD(formula, plot_args, text_size, .min = 0.01, .max = 1e5, .doc = "By default 11 u."),
    {0},
};

static const series *series_at(const plot_args *args, size_t index)
{
    return (const series *)args->series.items + index;
}

static size_t plot_slots(const void *data)
{
    return REEL_SLOTS(plot_memory) + MAX_SAMPLES * ((const plot_args *)data)->series.count;
}

static bool plot_prepare(reel_compiler *compiler, void *data, reel_pos pos)
{
    const plot_args *args = data;
    if (args->max <= args->min)
        return reel_fail_at(compiler->error, pos,
                            "'max' is not above 'min'; to turn the axis over, use 'down'");
    return !(args->until <= args->from) ||
           reel_fail_at(compiler->error, pos,
                        "the plot ends before it starts; make 'until' later than 'from'");
}

static double ticks_in(const plot_args *args, const reel_actor *actor)
{
    return actor->scope.tick - round(args->from * actor->scene->tick_rate);
}

static void plot_remember(const void *data, const reel_actor *actor, bool shown G_GNUC_UNUSED, double *slots)
{
    const plot_args *args = data;
    const size_t width = args->series.count;
    const double time = reel_world_of(actor->scope.state)->time;
    plot_memory *memory = (plot_memory *)slots;
    if (memory->count == 0)
        *memory = (plot_memory){.ticks_apart = 1, .least = INFINITY, .most = -INFINITY};
    if (ticks_in(args, actor) < 0 || time > args->until + 0.999 / actor->scene->tick_rate)
        return;
    const bool is_due = ticks_in(args, actor) == memory->count * memory->ticks_apart;
    if (is_due && memory->count == MAX_SAMPLES) {
        for (size_t i = 0; i < MAX_SAMPLES / 2 * width; i++)
            memory->samples[i] = memory->samples[i / width * 2 * width + i % width];
        memory->count /= 2;
        memory->ticks_apart *= 2;
    }
    for (size_t i = 0; i < width; i++) {
        const double value = reel_eval(&series_at(args, i)->value, &actor->scope);
        if (isfinite(value)) {
            memory->least = MIN(memory->least, value);
            memory->most = MAX(memory->most, value);
        }
        if (is_due)
            memory->samples[(size_t)memory->count * width + i] = value;
    }
    memory->count += is_due;
    memory->end = time - args->from;
}

/// The axes' ranges, and the box that they span.
typedef struct axes {
    reel_box box;
    double end, low, high;
    bool down;
} axes;

static reel_vec point_of(const axes *a, double time, double value)
{
    const double share = isfinite(value) ? reel_clamp((value - a->low) / (a->high - a->low), 0, 1) : NAN;
    return (reel_vec){reel_mix(a->box.left, a->box.right, reel_clamp(time / a->end, 0, 1)),
                      reel_mix(a->box.bottom, a->box.top, a->down ? 1 - share : share)};
}

static axes ranges_of(const plot_args *args, const reel_sketch *sketch)
{
    plot_memory all = *(const plot_memory *)sketch->memory;
    for (size_t i = 0; i < sketch->view->ending_count; i++) {
        const plot_memory *ending = (const plot_memory *)(sketch->view->endings[i] + sketch->slot);
        all = (plot_memory){.least = MIN(all.least, ending->least),
                            .most = MAX(all.most, ending->most),
                            .end = MAX(all.end, ending->end)};
    }
    if (all.least > all.most)
        all.least = all.most = 0;
    const double margin = all.most - all.least > 1e-9 * (1 + fabs(all.most)) ? (all.most - all.least) * 0.06
                                                                             : 1 + fabs(all.most) * 0.01;
    axes a = {.end = isnan(args->until) ? MAX(all.end, 0.001) : args->until - args->from, .down = args->down};
    a.low = isnan(args->min) ? all.least - margin : args->min;
    a.high = isnan(args->max) ? all.most + margin : args->max;
    if (!(a.high > a.low))
        *(isnan(args->max) ? &a.high : &a.low) = isnan(args->max) ? a.low + 1 : a.high - 1;
    return a;
}

/// The round numbers along an axis.
typedef struct scale {
    double first, step;
    int count, decimals;
} scale;

static scale scale_of(double low, double high, double most_marks)
{
    const double rough = (high - low) / reel_clamp(most_marks, 2, 12), power = pow(10, floor(log10(rough)));
    const double step = power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
    const double first = ceil(low / step - 1e-9) * step;
    return (scale){first, step, (int)reel_clamp((high - first) / step + 1 + 1e-9, 0, 16),
                   (int)reel_clamp(-floor(log10(step) + 1e-9), 0, 12)};
}

static reel_text set_words(const reel_sketch *sketch, const char *words, double size)
{
    return reel_typeset(sketch->view->typesetter, words,
                        &(reel_type_style){sketch->actor.scene->canvas.font, size, .tabular = true});
}

static reel_text set_mark(const reel_sketch *sketch, const scale *s, int index, double size)
{
    reel_append_fixed(g_string_truncate(sketch->view->buffer, 0), s->first + index * s->step, s->decimals);
    return set_words(sketch, sketch->view->buffer->str, size);
}

static reel_color color_of(const plot_args *args, const reel_sketch *sketch, size_t index)
{
    const bool on_dark = reel_color_is_dark(sketch->actor.scene->canvas.background);
    const series *s = series_at(args, index);
    return reel_paint_or(&s->color, &sketch->actor.scope,
                         s->dashed ? reel_faded(sketch->ink, 0.5)
                                   : reel_rgb(reel_series_rgb(index, on_dark)));
}

// The y label and the legend, in rows. Gives where they end.
static double draw_heading(const plot_args *args, const reel_sketch *sketch, reel_box room, double em)
{
    const reel_vec left_middle = {0, 0.5};
    reel_vec at = {room.left, room.top + 0.5 * em};
    if (args->y_label.text) {
        const reel_text label =
            set_words(sketch, reel_view_text(sketch->view, &args->y_label, &sketch->actor), em);
        reel_text_draw(&sketch->pen, &label, at, left_middle, (reel_ink){reel_faded(sketch->ink, 0.7)});
        at.x += label.extent.x + 1.6 * em;
    }
    for (size_t i = 0; args->legend && i < args->series.count; i++) {
        const series *s = series_at(args, i);
        const char *words =
            s->label.text ? reel_view_text(sketch->view, &s->label, &sketch->actor) : s->written;
        if (!*words)
            continue;
        reel_text label = set_words(sketch, words, em);
        if (label.extent.x > room.right - room.left - 1.6 * em)
            label = set_words(sketch, words, em * (room.right - room.left - 1.6 * em) / label.extent.x);
        if (at.x > room.left && at.x + 1.6 * em + label.extent.x > room.right)
            at = (reel_vec){room.left, at.y + 1.4 * em};
        reel_pen_line(&sketch->pen, (reel_vec){at.x + 0.1 * em, at.y}, (reel_vec){at.x + 1.1 * em, at.y},
                      (reel_ink){color_of(args, sketch, i), (s->dashed ? 0.1 : 0.25) * em, s->dashed});
        reel_text_draw(&sketch->pen, &label, (reel_vec){at.x + 1.6 * em, at.y}, left_middle,
                       (reel_ink){sketch->ink});
        at.x += label.extent.x + 2.8 * em;
    }
    return at.x > room.left ? at.y + 1.3 * em : room.top;
}

// Takes the labels' room out of the axes' box.
static void draw_axes(const plot_args *args, const reel_sketch *sketch, axes *a, double em)
{
    const reel_ink rule = {reel_faded(sketch->ink, 0.1), 0.08 * em}, figures = {reel_faded(sketch->ink, 0.7)};
    a->box.bottom -= 1.4 * em;
    const scale values = scale_of(a->low, a->high, (a->box.bottom - a->box.top) / (1.8 * em));
    a->box.left += fmax(set_mark(sketch, &values, 0, em).extent.x,
                        set_mark(sketch, &values, values.count - 1, em).extent.x) +
                   0.6 * em;
    for (int i = 0; i < values.count; i++) {
        const reel_vec at = point_of(a, 0, values.first + i * values.step);
        const reel_text mark = set_mark(sketch, &values, i, em);
        reel_pen_line(&sketch->pen, at, (reel_vec){a->box.right, at.y}, rule);
        reel_text_draw(&sketch->pen, &mark, (reel_vec){at.x - 0.6 * em, at.y}, (reel_vec){1, 0.5}, figures);
    }
    const double below = a->box.bottom + 0.4 * em;
    const reel_text label =
        set_words(sketch, reel_view_text(sketch->view, &args->x_label, &sketch->actor), em);
    reel_text_draw(&sketch->pen, &label, (reel_vec){a->box.right, below}, (reel_vec){1, 0}, figures);
    const scale times = scale_of(0, a->end, (a->box.right - a->box.left) / (3.8 * em));
    for (int i = 0; i < times.count; i++) {
        const double x = point_of(a, i * times.step, a->low).x;
        const reel_text mark = set_mark(sketch, &times, i, em);
        reel_pen_line(&sketch->pen, (reel_vec){x, a->box.top}, (reel_vec){x, a->box.bottom}, rule);
        if (x + mark.extent.x / 2 + 0.6 * em < a->box.right - label.extent.x)
            reel_text_draw(&sketch->pen, &mark, (reel_vec){x, below}, (reel_vec){0.5, 0}, figures);
    }
}

// The first @p count samples, with room for one more.
static reel_vec *points_of(const plot_args *args, const reel_sketch *sketch, const axes *a,
                           const plot_memory *memory, size_t index, size_t count)
{
    reel_vec *points = reel_arena_array(sketch->pen.picture->arena, reel_vec, count + 1);
    for (size_t i = 0; i < count; i++)
        points[i] = point_of(a, (double)i * memory->ticks_apart / sketch->actor.scene->tick_rate,
                             memory->samples[i * args->series.count + index]);
    return points;
}

static reel_ink ink_of(const plot_args *args, const reel_sketch *sketch, size_t index, double em)
{
    const bool dashed = series_at(args, index)->dashed;
    return (reel_ink){color_of(args, sketch, index), (dashed ? 0.1 : 0.19) * em, dashed};
}

// A dashed series is a guide, so all of it shows at full strength.
static void draw_preview(const plot_args *args, const reel_sketch *sketch, const axes *a, size_t index,
                         double em)
{
    const plot_memory *ending = (const plot_memory *)(sketch->view->own_ending + sketch->slot);
    reel_ink ink = ink_of(args, sketch, index, em);
    ink.color.alpha *= ink.dashed ? 1 : 0.3;
    ink.width = 0.1 * em;
    const size_t count = (size_t)ending->count;
    if (count > 1)
        reel_pen_points(&sketch->pen, points_of(args, sketch, a, ending, index, count), count, false, ink);
}

static void draw_curve(const plot_args *args, const reel_sketch *sketch, const axes *a, size_t index,
                       double em)
{
    const plot_memory *memory = (const plot_memory *)sketch->memory;
    const series *s = series_at(args, index);
    const double ticks = fmax(ticks_in(args, &sketch->actor), 0), time = sketch->time - args->from;
    const size_t count = (size_t)MIN(memory->count, floor(ticks / memory->ticks_apart) + 1);
    reel_vec *points = points_of(args, sketch, a, memory, index, count);
    points[count] = time > a->end && count ? points[count - 1]
                                           : point_of(a, time, reel_eval(&s->value, &sketch->actor.scope));

    const reel_ink ink = ink_of(args, sketch, index, em);
    reel_pen_graph(&sketch->pen, points, count + 1, ink);
    if (!s->dashed)
        reel_pen_circle(&sketch->pen, points[count], 0.32 * em, (reel_ink){ink.color});
}

static void plot_draw(const void *data, const reel_sketch *sketch)
{
    const plot_args *args = data;
    const double em = reel_sketch_size(sketch, &args->text_size, 11);
    const reel_vec size = isnan(args->size.x)
                              ? (reel_vec){reel_sketch_room(sketch), sketch->actor.scene->canvas.size.y * 0.4}
                              : args->size;
    const reel_box card = reel_sketch_place(sketch, &args->placing, size);
    reel_sketch_card(sketch, card);
    axes a = ranges_of(args, sketch);
    a.box = reel_box_grown(card, -em);
    a.box.top = draw_heading(args, sketch, a.box, em);
    draw_axes(args, sketch, &a, em);

    const double playhead = point_of(&a, sketch->time - args->from, a.low).x;
    reel_pen_line(&sketch->pen, (reel_vec){playhead, a.box.top}, (reel_vec){playhead, a.box.bottom},
                  (reel_ink){reel_faded(sketch->ink, 0.35), 0.09 * em});
    const bool previews = args->preview && sketch->view->own_ending;
    for (size_t i = 0; previews && i < args->series.count; i++)
        draw_preview(args, sketch, &a, i, em);
    for (size_t i = 0; i < args->series.count; i++) {
        if (!previews || !series_at(args, i)->dashed)
            draw_curve(args, sketch, &a, i, em);
    }
}

const reel_overlay_type reel_overlay_plot = {
    .kind = {"plot", "Formulas against time, on axes that fit the whole run from the first frame.",
             plot_fields, sizeof(plot_args), .prepare = plot_prepare, .slots = plot_slots},
    .draw = plot_draw,
    .remember = plot_remember,
    .needs_endings = true,
};
