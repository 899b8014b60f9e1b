// A preset -> its scenes: one for each panel of each entry.
#include "pipeline/clip.h"

#include <string.h>

#include "core/limits.h"
#include "core/number.h"
#include "physics/physics.h"
#include "render/assets.h"
#include "render/overlay.h"
#include "timeline/recording.h"
#include "timeline/timeline.h"
#include "timeline/verb.h"

const reel_vocabulary reel_full_vocabulary = {reel_steps, reel_verbs, reel_overlays};

typedef struct builder {
    reel_clip *clip;
    const reel_options *options;
    const reel_node *fixed; ///< The variables that win over every entry's own.
    reel_assets *assets;
    GHashTable *recordings; ///< By path and reading.
    GHashTable *framed;     ///< Samples, by recording and framing.
    reel_node size;         ///< The nodes and bytes so far.
    size_t scenes, bodies, work;
    bool only_lists; ///< Files are named, but not read.
    GError **error;
} builder;

static const reel_recording *open_recording(builder *b, const reel_file_name *file,
                                            const reel_reading *reading)
{
    reel_arena *arena = b->clip->arena;
    char *key = reel_arena_printf(arena, "%s\n%s\n%s", file->path, reading->columns ? reading->columns : "",
                                  reading->time_unit ? reading->time_unit : "");
    gpointer known = NULL;
    if (g_hash_table_lookup_extended(b->recordings, key, NULL, &known))
        return known;
    g_ptr_array_add(b->clip->files, g_strdup(file->path));
    reel_recording *recording = reel_recording_read(file->path, reading, file->pos, b->error);
    g_hash_table_insert(b->recordings, key,
                        reel_arena_adopt(arena, recording, (GDestroyNotify)reel_recording_free));
    if (recording && !recording->native)
        reel_note(b->options, "%s: %s", file->path, recording->summary);
    return recording;
}

// Panels share one copy of the samples.
static const GArray *frame_recording(builder *b, const reel_recording *recording, const reel_framing *f,
                                     reel_pos pos)
{
    char *key = reel_arena_printf(b->clip->arena, "%p %a %a %a %a %d %a %a", (const void *)recording, f->from,
                                  f->until, f->speed, f->max_idle, f->fit, f->width, f->height);
    gpointer samples = NULL;
    if (!g_hash_table_lookup_extended(b->framed, key, NULL, &samples)) {
        samples = reel_arena_adopt(b->clip->arena, reel_recording_frame(recording, f, pos, b->error),
                                   (GDestroyNotify)g_array_unref);
        g_hash_table_insert(b->framed, key, samples);
    }
    return samples;
}

static bool load_pointer(builder *b, reel_stage *stage)
{
    const reel_options *options = b->options;
    const reel_pointer_plan *plan = &stage->scene->pointer;
    const reel_file_name file = options->pointer ? (reel_file_name){options->pointer} : plan->file;
    if (plan->script.count &&
        !reel_script_span(&plan->script, 1, plan->script.items->pos, &(reel_verb_span){0}, b->error))
        return false;
    if (!file.path || options->live)
        return true;
    if (b->only_lists && g_file_test(file.path, G_FILE_TEST_IS_REGULAR)) {
        g_ptr_array_add(b->clip->files, g_strdup(file.path));
        return true;
    }
    const reel_reading reading = {options->columns ? options->columns : plan->columns,
                                  options->time_unit ? options->time_unit : plan->time_unit};
    const reel_recording *recording = open_recording(b, &file, &reading);
    const reel_framing framing = {
        plan->from,
        isnan(plan->until) ? INFINITY : plan->until,
        plan->speed,
        isnan(plan->max_idle) ? INFINITY : plan->max_idle,
        plan->fit || options->fit,
        stage->scene->canvas.size.x,
        stage->scene->canvas.size.y,
    };
    if (recording && stage->scene->is_sound)
        stage->samples = frame_recording(b, recording, &framing, file.pos);
    return stage->samples != NULL;
}

// A sequence's entries are counted as they are compiled.
static bool count_nodes(builder *b, const reel_node *document)
{
    const reel_node *sequence = reel_sequence_of(document);
    const reel_node own = {.weight = document->weight - (sequence ? sequence->weight : 0),
                           .bytes = document->bytes - (sequence ? sequence->bytes : 0)};
    b->size.pos = document->pos;
    return reel_node_tally(&b->size, &own, b->error) &&
           (++b->scenes <= REEL_MAX_SCENES ||
            reel_refuse_at(b->error, document->pos,
                           "the panels and entries add up past the limit of 10,000 scenes; use fewer"));
}

static bool spend(builder *b, size_t work, reel_pos pos)
{
    b->work += work;
    return reel_spend(&(reel_compiler){.error = b->error}, b->work, 0, pos);
}

static bool compile_stage(builder *b, const reel_node *document, const reel_node *vars, reel_stage *stage)
{
    reel_arena *arena = b->clip->arena;
    document = reel_expand(arena, document, vars, b->error);
    if (!document || !count_nodes(b, document))
        return false;
    g_ptr_array_add(b->clip->documents, (reel_node *)document);
    g_ptr_array_add(b->clip->documents, (reel_node *)vars);
    const reel_scene *scene = stage->scene =
        reel_scene_compile(arena, document, vars, &reel_full_vocabulary, b->assets, b->error);
    b->bodies += scene->copy_count;
    if (b->bodies > REEL_MAX_BODIES)
        return reel_refuse_at(b->error, document->pos,
                              "the panels and entries add up past the limit of 100,000 bodies; use fewer");
    return spend(b, scene->work, document->pos) && load_pointer(b, stage) && scene->is_sound;
}

static const reel_node *expanded(builder *b, const reel_node *node, const reel_node *vars)
{
    return node && node->kind == REEL_SCALAR ? reel_expand(b->clip->arena, node, vars, b->error) : node;
}

// The panels' variables are needed before any scene can be compiled, so they are picked out first.
static const reel_node *panels_of(builder *b, const reel_node *document, const reel_node *vars)
{
    const reel_node *panels = expanded(b, reel_field_value(reel_scene_fields, document, "panels"), vars);
    return panels && panels->kind == REEL_MAP ? reel_node_collection(b->clip->arena, REEL_LIST, panels->pos,
                                                                     &(reel_entry){.value = panels}, 1)
                                              : panels;
}

// Without its variables, most of a scene would be reported as well, so a mistake here goes no further.
static bool lay_vars(builder *b, const reel_node **vars, const reel_node *over)
{
    reel_compiler compiler = {b->clip->arena, b->error};
    if (over && !reel_read_under(&compiler, "vars", reel_field_named(reel_scene_fields, "vars"), over, &over))
        return false;
    *vars = reel_vars_over(b->clip->arena, *vars, over);
    return !over || *vars == over || spend(b, (*vars)->count / 2, over->pos);
}

static bool compile_panel(builder *b, const reel_node *document, const reel_node *vars,
                          const reel_node *panel, reel_stage *stage)
{
    reel_arena *arena = b->clip->arena;
    // A whole `$name` in a panel's variables means the outer one.
    const reel_node *own =
        reel_field_value(reel_field_named(reel_scene_fields, "panels")->fields, panel, "vars");
    const reel_node *wrapped =
        own ? reel_expand(arena, reel_node_with(arena, NULL, "own", own), vars, b->error) : NULL;
    if (own && !wrapped)
        return false;
    document =
        reel_node_with(arena, document, "panels",
                       reel_node_collection(arena, REEL_LIST, panel->pos, &(reel_entry){.value = panel}, 1));
    if (!lay_vars(b, &vars, reel_node_get(wrapped, "own")) || !compile_stage(b, document, vars, stage))
        return false;
    stage->label = &((const reel_panel *)stage->scene->panels.items)->label;
    return true;
}

static bool compile_panels(builder *b, const reel_node *document, const reel_node *vars, reel_part *part)
{
    const reel_node *panels = panels_of(b, document, vars);
    const bool has_panels = panels && panels->kind == REEL_LIST && panels->count > 0;
    part->stage_count = has_panels ? panels->count : 1;
    part->stages = reel_arena_array(b->clip->arena, reel_stage, part->stage_count);
    bool sound = true;
    size_t slots = 0;
    for (size_t i = 0; i < part->stage_count && !reel_error_is_full(*b->error); i++) {
        reel_stage *stage = &part->stages[i];
        // A whole `$name` may stand for one panel.
        const reel_node *panel = has_panels ? expanded(b, panels->entries[i].value, vars) : NULL;
        sound &= has_panels ? panel && compile_panel(b, document, vars, panel, stage)
                            : compile_stage(b, document, vars, stage);
        slots += stage->scene ? MAX(stage->scene->slot_count, stage->scene->memory_count) : 0;
        if (slots > REEL_MAX_SLOTS)
            return reel_refuse_at(b->error, document->pos,
                                  "the panels' states add up past the limit of 256 MB; use fewer copies");
    }
    const reel_scene *first = part->stages->scene;
    if (!sound || !first || reel_error_is_full(*b->error))
        return false;
    const int count = (int)part->stage_count;
    part->columns = MIN(first->columns ? first->columns : count <= 3 ? count : (int)ceil(sqrt(count)), count);
    const int rows = (count + part->columns - 1) / part->columns;
    part->size = (reel_vec){first->canvas.size.x * part->columns, first->canvas.size.y * rows};
    return true;
}

static bool compile_part(builder *b, const reel_node *document, const reel_node *outer_vars, reel_part *part);

static const reel_node *number_node(reel_arena *arena, reel_pos pos, double value)
{
    g_autoptr(GString) text = g_string_new(NULL);
    reel_append_number(text, value);
    return reel_node_scalar(arena, pos, text->str);
}

// A sequence that gives no size or background takes its first entry's.
static const reel_node *with_canvas_of(reel_arena *arena, const reel_node *document, const reel_part *first)
{
    const reel_pos pos = document->pos;
    const reel_entry sides[] = {{.value = number_node(arena, pos, first->size.x)},
                                {.value = number_node(arena, pos, first->size.y)}};
    const reel_color color = first->stages->scene->canvas.background;
    const char *background = reel_arena_printf(arena, "rgba(%.0f, %.0f, %.0f, %.0f / 255)", color.red,
                                               color.green, color.blue, color.alpha * 255);
    const reel_node *canvas =
        reel_node_with(arena, NULL, "size", reel_node_collection(arena, REEL_LIST, pos, sides, 2));
    canvas = reel_node_with(arena, canvas, "background", reel_node_scalar(arena, pos, background));
    return reel_node_with(arena, document, "canvas",
                          reel_merge(arena, NULL, canvas, reel_node_get(document, "canvas")));
}

static bool compile_sequence(builder *b, const reel_node *document, const reel_node *vars, reel_part *part)
{
    reel_arena *arena = b->clip->arena;
    const reel_node *sequence = reel_sequence_of(document), *panels = reel_node_get(document, "panels");
    if (panels)
        return reel_fail_at(b->error, panels->pos,
                            "a sequence has no panels of its own; move 'panels' into its entries");
    part->entry_count = sequence->count;
    part->entries = reel_arena_array(arena, reel_part, sequence->count);
    bool sound = true;
    for (size_t i = 0; i < sequence->count; i++) {
        const reel_node *entry = sequence->entries[i].value;
        if (reel_error_is_full(*b->error))
            return false;
        if (entry->kind != REEL_MAP) {
            sound = !entry->mistaken &&
                    reel_fail_at(b->error, entry->pos,
                                 "an entry that comes from --set is a mapping; write keys such as 'bodies:'");
            continue;
        }
        const reel_node *canvas =
            reel_merge(arena, NULL, reel_node_get(document, "canvas"), reel_node_get(entry, "canvas"));
        sound &= compile_part(b, reel_node_with(arena, entry, "canvas", canvas), vars, &part->entries[i]);
    }
    return compile_panels(b, sound ? with_canvas_of(arena, document, part->entries) : document, vars, part) &&
           sound;
}

static bool compile_part(builder *b, const reel_node *document, const reel_node *outer_vars, reel_part *part)
{
    reel_arena *arena = b->clip->arena;
    reel_sweep sweep;
    const reel_node *vars = outer_vars;
    if (!lay_vars(b, &vars, reel_field_value(reel_scene_fields, document, "vars")) ||
        (!reel_sweep_read(arena, document, b->fixed, &sweep, b->error) && !sweep.axes) ||
        !spend(b, sweep.work + (vars ? vars->count / 2 * (sweep.count + (b->fixed != NULL)) : 0),
               document->pos))
        return false;
    vars = reel_vars_over(arena, reel_sweep_complete(arena, &sweep, vars, b->fixed), b->fixed);
    part->pos = document->pos;
    const reel_node *sequence = reel_sequence_of(document);
    return sequence && sequence->count ? compile_sequence(b, document, vars, part)
                                       : compile_panels(b, document, vars, part);
}

bool reel_check_stem(const char *name, reel_pos pos, GError **error)
{
    bool is_plain = *name && *name != '.' && strlen(name) <= REEL_MAX_STEM_BYTES;
    for (const char *at = name; *at; at = g_utf8_next_char(at))
        is_plain &= *at != '/' && *at != '\\' && !g_unichar_iscntrl(g_utf8_get_char(at));
    return is_plain ||
           reel_fail_at(error, pos,
                        "the name '%.60s' is not a plain file name, and a preset never chooses the folder; "
                        "remove any '/' or leading '.', and keep it under 200 bytes",
                        name);
}

static void check_root(const reel_clip *clip, const reel_node *document, GError **error)
{
    for (const char *const *key = REEL_CHOICES("from", "to", "speed", "fade", "chapter"); *key; key++) {
        if (reel_node_get(document, *key))
            reel_report_at(error, reel_node_entry(document, *key)->key->pos,
                           "'%s' belongs to an entry of a 'sequence'; move it into one", *key);
    }
    // Laying the clip out reads the narration, but after a mistake that step is never reached.
    const reel_file_name *audio = &clip->scene->audio;
    g_autoptr(GError) cause = NULL;
    if (*error && audio->path && !reel_audio_duration(audio->path, &(double){0}, &cause))
        reel_report_at(error, audio->pos, "%s", cause->message);
    const char *name = clip->scene->output.name;
    if (name)
        reel_check_stem(name, reel_field_value(reel_scene_fields, document, "output")->pos, error);
}

static reel_clip *compile_clip(const reel_preset *preset, const reel_node *swept, const reel_options *options,
                               bool only_lists, GError **error)
{
    g_autoptr(reel_clip) clip = g_new0(reel_clip, 1);
    g_autoptr(GHashTable) recordings = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) framed = g_hash_table_new(g_str_hash, g_str_equal);
    clip->arena = reel_arena_new();
    clip->files = g_ptr_array_new_with_free_func(g_free);
    clip->documents = g_ptr_array_new();
    clip->placements = g_array_new(false, false, sizeof(reel_placement));
    clip->chapters = g_array_new(false, false, sizeof(reel_chapter));
    builder b = {clip,
                 options,
                 reel_vars_over(clip->arena, swept, preset->overrides),
                 (only_lists ? reel_assets_new_listing : reel_assets_new)(clip->arena, clip->files),
                 recordings,
                 framed,
                 .only_lists = only_lists,
                 .error = error};
    // A job's values are already chosen, so its sweep need not be read again.
    const reel_node *document =
        swept ? reel_node_with(clip->arena, preset->document, "sweep", NULL) : preset->document;
    if (!swept)
        reel_check_spelling(document, error);
    compile_part(&b, document, NULL, &clip->root);
    clip->scene = clip->root.stages ? clip->root.stages->scene : NULL;
    if (clip->scene && clip->scene->audio.path)
        g_ptr_array_add(clip->files, g_strdup(clip->scene->audio.path));
    reel_name_files(options, clip->files);
    if (!clip->scene)
        return NULL;
    clip->stem = clip->scene->output.name ? clip->scene->output.name : preset->stem;
    check_root(clip, document, error);
    return *error ? NULL : g_steal_pointer(&clip);
}

reel_clip *reel_clip_compile(const reel_preset *preset, const reel_node *swept, const reel_options *options,
                             GError **error)
{
    return compile_clip(preset, swept, options, false, error);
}

reel_clip *reel_clip_resolve(const reel_preset *preset, const reel_node *swept, const reel_options *options,
                             GError **error)
{
    return compile_clip(preset, swept, options, true, error);
}

reel_clip *reel_clip_build(const reel_preset *preset, const reel_options **options, GError **error)
{
    *options = reel_options_checked(*options, error);
    g_autoptr(reel_clip) clip = *options ? reel_clip_compile(preset, NULL, *options, error) : NULL;
    return clip && reel_clip_lay_out(clip, *options, error) ? g_steal_pointer(&clip) : NULL;
}

void reel_clip_free(reel_clip *clip)
{
    if (!clip)
        return;
    g_ptr_array_unref(clip->files);
    g_ptr_array_unref(clip->documents);
    g_array_unref(clip->placements);
    g_array_unref(clip->chapters);
    reel_arena_free(clip->arena);
    g_free(clip);
}
