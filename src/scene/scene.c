// A preset's top-level keys, and compiling them.
#include <string.h>

#include "core/limits.h"
#include "scene/compile.h"

bool reel_check_trail(double trail, reel_pos pos, GError **error)
{
    return trail == 0 || trail >= 0.01 ||
           reel_fail_at(error, pos, "'trail' is too faint a fade; make it 0 for none, or 0.01 to 1");
}

static bool read_trail(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    return reel_type_number.read(compiler, field, node, value) &&
           reel_check_trail(*(double *)value, node->pos, compiler->error);
}

static bool read_duration(reel_compiler *compiler, const reel_field *field, const reel_node *node,
                          void *value)
{
    *(double *)value = NAN;
    if (g_ascii_strcasecmp(node->text, "auto") == 0)
        return true;
    return reel_type_seconds.read(compiler, field, node, value) &&
           (*(double *)value > 0 ||
            reel_fail_at(compiler->error, node->pos, "'duration' is 0; make it longer, or auto"));
}

static bool read_background(reel_compiler *compiler, const reel_field *field, const reel_node *node,
                            void *value)
{
    reel_paint paint = {0};
    reel_compiler fixed = *compiler;
    fixed.bind = NULL;
    const bool read = reel_type_color.read(&fixed, field, node, &paint);
    compiler->work = fixed.work;
    const reel_color color = *(reel_color *)value =
        reel_paint_eval(&paint, &(reel_scope){.seed = compiler->seed});
    return read && (isfinite(color.red + color.green + color.blue + color.alpha) ||
                    reel_fail_at(compiler->error, node->pos,
                                 "this colour is not finite; look for a division by zero"));
}

static bool read_font(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    reel_assets *assets = reel_context_of(compiler)->assets;
    reel_file_name file = {0};
    const char *name = NULL;
    if (!reel_type_name.read(compiler, field, node, &name) ||
        !reel_type_file.read(compiler, field, node, &file))
        return false;
    const reel_font *font = assets->font(assets, name, &file, compiler->error);
    *(const reel_font **)value = font;
    return font != NULL;
}

static bool read_seed(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    const bool read = reel_type_integer.read(compiler, field, node, value);
    compiler->seed = (uint64_t) * (int *)value;
    return read;
}

static bool read_sequence(reel_compiler *compiler, const reel_field *field G_GNUC_UNUSED,
                          const reel_node *node, void *value G_GNUC_UNUSED)
{
    return (node->kind == REEL_LIST && node->count > 0) ||
           reel_fail_at(compiler->error, node->pos, "'sequence' is a list of presets; start each with '- '");
}

static bool read_sweep(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value)
{
    return reel_type_mapping.read(compiler, field, node, value);
}

// Each variable has a range, a list or labelled sets.
static const reel_type reel_type_sweep = {
    "mapping",
    "{\"type\":\"object\",\"additionalProperties\":{\"anyOf\":[{\"$ref\":\"#/definitions/range\"},"
    "{\"type\":[\"array\",\"object\"],\"additionalProperties\":{\"type\":[\"object\",\"null\"]}}]}}",
    read_sweep};

// Loading takes the key away, so one that is left came too late to be followed.
static bool read_extends(reel_compiler *compiler, const reel_field *field G_GNUC_UNUSED,
                         const reel_node *node, void *value G_GNUC_UNUSED)
{
    return *compiler->error ? false
                            : reel_fail_at(compiler->error, node->pos,
                                           "'extends' cannot come from --set; write it in the preset");
}

static const reel_type reel_type_extends = {"text", "{\"type\":\"string\"}", read_extends};
static const reel_type reel_type_trail = {"number", REEL_NUMBER_SCHEMA, read_trail};
static const reel_type reel_type_duration = {"time or `auto`", REEL_NUMBER_SCHEMA, read_duration};
static const reel_type reel_type_background = {"colour", "{\"type\":\"string\"}", read_background};
static const reel_type reel_type_font = {"text", "{\"type\":\"string\"}", read_font};
static const reel_type reel_type_seed = {"whole number", REEL_NUMBER_SCHEMA, read_seed};
static const reel_type reel_type_sequence = {
    "list of presets", "{\"type\":\"array\",\"items\":{\"anyOf\":[{\"type\":\"string\"},{\"$ref\":\"#\"}]}}",
    read_sequence};

static const reel_field canvas_fields[] = {
    REEL_FIELD(point, reel_canvas, size, .initial = "[640, 360]", .min = 1, .max = REEL_MAX_SIDE,
               .doc = "Width and height, in canvas units."),
    REEL_FIELD(background, reel_canvas, background, .initial = "white", .doc = "It may be `transparent`."),
    REEL_FIELD(trail, reel_canvas, trail, .initial = "0", .min = 0, .max = 1,
               .doc = "The share by which what was drawn fades each tick: 0 for no trail, else 0.01 to 1."),
    REEL_FIELD(font, reel_canvas, font, .doc = "An installed family, or a font file. By default Inter."),
    {0},
};

static const reel_field output_fields[] = {
    REEL_FIELD(number, reel_output, fps, .initial = "60", .min = 0.1, .max = REEL_MAX_FPS,
               .doc = "Frames a second. It never changes the motion."),
    REEL_FIELD(number, reel_output, scale, .alternative = 1, .min = 0.001, .max = REEL_MAX_SIDE,
               .doc = "Pixels for each canvas unit. By default 1."),
    REEL_FIELD(number, reel_output, width, .alternative = 1, .min = 1, .max = REEL_MAX_SIDE,
               .doc = "The width in pixels."),
    REEL_FIELD(number, reel_output, height, .alternative = 1, .min = 1, .max = REEL_MAX_SIDE,
               .doc = "The height in pixels."),
    REEL_FIELD(
        name, reel_output, name,
        .doc =
            "The file's stem, which may use `{$variables}`. By default the preset's own; never inherited."),
    {0},
};

static const reel_field pointer_fields[] = {
    REEL_FIELD(point, reel_pointer_plan, start, .initial = "[width / 2, height / 2]",
               .doc = "Where a script starts."),
    REEL_FIELD(verbs, reel_pointer_plan, script, .alternative = 1, .doc = "What the pointer does, in order."),
    REEL_FIELD(file, reel_pointer_plan, file, .alternative = 1, .doc = "A recording to replay."),
    REEL_FIELD(seconds, reel_pointer_plan, from, .initial = "0", .min = 0, .max = INFINITY,
               .doc = "Where in the recording to start."),
    REEL_FIELD(seconds, reel_pointer_plan, until, .min = 0, .max = INFINITY,
               .doc = "Where in the recording to stop."),
    REEL_FIELD(number, reel_pointer_plan, speed, .initial = "1", .min = 0.001, .max = 1000,
               .doc = "How fast to replay it."),
    REEL_FIELD(seconds, reel_pointer_plan, max_idle, .min = 0, .max = INFINITY,
               .doc = "Longer pauses in it are cut to this."),
    REEL_FIELD(flag, reel_pointer_plan, fit, .initial = "false",
               .doc = "Scales its viewport, else its bounding box, into the canvas."),
    REEL_FIELD(name, reel_pointer_plan, columns,
               .doc = "Which of its columns are which, such as `time=ts,x=3,y=4`."),
    REEL_FIELD(name, reel_pointer_plan, time_unit, .doc = "The unit of its times: `s`, `ms`, `us` or `ns`."),
    {0},
};

static const reel_field panel_fields[] = {
    REEL_FIELD(text, reel_panel, label, .doc = "Drawn at the top of the panel."),
    REEL_FIELD(mapping, reel_panel, vars, .doc = "The variables that differ in this panel."),
    {0},
};

const reel_field reel_scene_fields[] = {
    REEL_KEY("extends", extends, reel_scene, extends, .doc = "A file or a shipped preset to start from."),
    REEL_KEY("vars", mapping, reel_scene, unread,
             .doc = "Variables, used as `$name` and changed by `--set`."),
    REEL_KEY("sweep", sweep, reel_scene, unread,
             .doc = "For `batch`: each variable's list, range or labelled sets."),
    REEL_FIELD(seed, reel_scene, seed, .initial = "0", .doc = "Changes what `random` and `wander` give."),
    REEL_FIELD(record, reel_scene, canvas, .fields = canvas_fields, .doc = "What is drawn on."),
    REEL_FIELD(name, reel_scene, title, .doc = "Shown by `list` and in galleries, and stored in videos."),
    REEL_FIELD(number, reel_scene, tick_rate, .initial = "60", .min = 1, .max = REEL_MAX_TICK_RATE,
               .doc = "Ticks a second."),
    REEL_FIELD(duration, reel_scene, duration, .initial = "auto", .min = 0, .max = REEL_MAX_SECONDS,
               .doc = "Seconds. `auto` stops half a second after the last thing that happens."),
    REEL_FIELD(record, reel_scene, output, .fields = output_fields, .doc = "The clip's size, rate and name."),
    REEL_FIELD(file, reel_scene, audio,
               .doc = "A narration track, for MP4, WebM and MOV. A sequence has one for all its entries."),
    REEL_FIELD(body_map, reel_scene, bodies, .fields = reel_body_fields,
               .doc = "The bodies, which move and are drawn in this order."),
    REEL_FIELD(record, reel_scene, pointer, .fields = pointer_fields,
               .doc = "A script or a recording. With neither, the pointer rests at the centre."),
    REEL_FIELD(overlays, reel_scene, show, .doc = "Overlays, drawn in this order."),
    REEL_FIELD(records, reel_scene, panels, .fields = panel_fields, .size = sizeof(reel_panel), .min = 1,
               .max = REEL_MAX_SCENES, .doc = "Shows the whole scene once for each entry, side by side."),
    REEL_FIELD(integer, reel_scene, columns, .min = 1, .max = REEL_MAX_SCENES,
               .doc = "Panels in a row. By default up to 3, else as square a grid as fits."),
    REEL_KEY("sequence", sequence, reel_scene, unread, .doc = "Presets to play in turn as one clip."),
    REEL_FIELD(seconds, reel_scene, from, .min = 0, .max = REEL_MAX_SECONDS,
               .doc = "In a sequence: the scene's time at which this entry starts."),
    REEL_FIELD(seconds, reel_scene, to, .min = 0, .max = REEL_MAX_SECONDS,
               .doc = "In a sequence: the scene's time at which it ends."),
    REEL_FIELD(number, reel_scene, speed, .min = 0.001, .max = 1000,
               .doc = "In a sequence: how fast it plays; 0.1 is slow motion."),
    REEL_FIELD(seconds, reel_scene, fade, .min = 0, .max = 60,
               .doc = "In a sequence: how long it takes to fade in from the background, and out."),
    REEL_FIELD(name, reel_scene, chapter, .doc = "In a sequence: starts a chapter with this title."),
    {0},
};

static bool check_text(reel_compiler *compiler, const char *text, reel_pos pos)
{
    const reel_context *context = reel_context_of(compiler);
    reel_vec size;
    return context->assets->measure(context->scene->canvas.font, text, NULL, pos, &size, compiler->error);
}

const reel_scene *reel_compiling_scene(const reel_compiler *compiler)
{
    return ((const reel_context *)compiler)->scene;
}

reel_body *reel_compiling_body(const reel_compiler *compiler)
{
    return ((const reel_context *)compiler)->body;
}

const reel_scene *reel_scene_compile(reel_arena *arena, const reel_node *document, const reel_node *vars,
                                     const reel_vocabulary *vocabulary, reel_assets *assets, GError **error)
{
    g_autoptr(GHashTable) bodies = g_hash_table_new(g_str_hash, g_str_equal);
    reel_scene *scene = reel_arena_array(arena, reel_scene, 1);
    scene->slot_count = REEL_FIRST_BODY_SLOT;
    reel_context context = {
        {arena, error, vars, reel_bind_name, check_text}, scene, vocabulary, assets, bodies};
    const reel_node *body_map = reel_node_get(document, "bodies");
    context.names_unsure = body_map && body_map->kind != REEL_MAP;
    scene->is_sound = reel_read_record(&context.compiler, reel_scene_fields, document, document->pos, scene);
    scene->work = context.compiler.work;
    return scene;
}
