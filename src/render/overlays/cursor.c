#include "render/overlay.h"

static const double ripple_seconds = 0.4;

enum { ARROW, DOT };

typedef struct cursor_args {
    int style;
    reel_target at;
    reel_formula size;
    reel_paint color;
    bool marks;
} cursor_args;

typedef struct ripple {
    double until;
    reel_vec at;
} ripple;

typedef struct cursor_memory {
    ripple press, release;
} cursor_memory;

static const reel_field cursor_fields[] = {
    REEL_FIELD(choice, cursor_args, style, .shorthand = true, .initial = "arrow",
               .choices = REEL_CHOICES("arrow", "dot"), .doc = "A mouse's arrow, or a fingertip."),
    REEL_FIELD(place, cursor_args, at, .initial = "pointer",
               .doc = "Where to draw it, as in a scaled-down view."),
    REEL_FIELD(formula, cursor_args, size, .min = 0, .max = INFINITY, .doc = "Its height. By default 22 u."),
    REEL_FIELD(flag, cursor_args, marks, .initial = "true", .doc = "Shows presses and releases."),
    REEL_FIELD(color, cursor_args, color, .doc = "The marks' colour."),
    {0},
};

static size_t cursor_slots(const void *args G_GNUC_UNUSED)
{
    return REEL_SLOTS(cursor_memory);
}

static void cursor_remember(const void *data, const reel_actor *actor, bool shown G_GNUC_UNUSED,
                            double *slots)
{
    const cursor_args *args = data;
    cursor_memory *memory = (cursor_memory *)slots;
    const reel_world *world = reel_world_of(actor->scope.state);
    const ripple now = {world->time + ripple_seconds, reel_target_point(&args->at, actor)};
    if (world->pressed != 0)
        memory->press = now;
    if (world->released != 0)
        memory->release = now;
}

// The ring goes from one radius to the other, quickly at first, as it fades.
static void draw_ripple(const reel_sketch *sketch, const ripple *r, double from, double to, reel_ink ink)
{
    const double left = (r->until - sketch->time) / ripple_seconds;
    ink.color.alpha *= left;
    if (left > 0 && left <= 1 + 1e-9)
        reel_pen_circle(&sketch->pen, r->at, reel_mix(to, from, left * left * left), ink);
}

static void cursor_draw(const void *data, const reel_sketch *sketch)
{
    // One unit high, with the tip at the origin.
    static const reel_vec arrow[] = {{0, 0},        {0, 0.85},     {0.205, 0.66}, {0.35, 1},
                                     {0.495, 0.94}, {0.355, 0.61}, {0.625, 0.61}};
    const cursor_args *args = data;
    const cursor_memory *memory = (const cursor_memory *)sketch->memory;
    const reel_vec tip = reel_sketch_point(sketch, &args->at);
    const double size = reel_sketch_size(sketch, &args->size, 22);
    const bool down = reel_world_of(sketch->view->state)->down != 0;
    const reel_color mark = reel_sketch_color(sketch, &args->color, 1), dark = reel_rgb(0x1F2430),
                     white = reel_rgb(0xFFFFFF);
    if (args->marks) {
        if (down)
            reel_pen_circle(&sketch->pen, tip, size * 0.5, (reel_ink){reel_faded(mark, 0.18)});
        draw_ripple(sketch, &memory->press, size * 1.1, size * 0.5,
                    (reel_ink){reel_faded(mark, 0.6), size * 0.07});
        draw_ripple(sketch, &memory->release, size * 0.5, size * 1.1,
                    (reel_ink){reel_faded(mark, 0.45), size * 0.07});
    }
    const reel_pen pen = reel_pen_at(&sketch->pen, tip, size * (down ? 0.9 : 1));
    if (args->style == DOT) {
        reel_pen_circle(&pen, arrow[0], 0.4, (reel_ink){reel_faded(mark, 0.35)});
        reel_pen_circle(&pen, arrow[0], 0.4, (reel_ink){white, 0.07});
        return;
    }
    reel_pen_points(&pen, arrow, G_N_ELEMENTS(arrow), true, (reel_ink){white, 0.14});
    reel_pen_points(&pen, arrow, G_N_ELEMENTS(arrow), true, (reel_ink){dark});
}

const reel_overlay_type reel_overlay_cursor = {
    .kind = {"cursor", "The pointer, with its tip on the exact point.", cursor_fields, sizeof(cursor_args),
             .slots = cursor_slots},
    .draw = cursor_draw,
    .remember = cursor_remember,
};
