// Presets -> the clips of a batch, and their names.
#include <string.h>

#include "core/limits.h"
#include "pipeline/batch.h"

enum { NAME_HASH_DIGITS = 8 };

char *reel_batch_path(const reel_batch_plan *plan, const char *name)
{
    return g_build_filename(plan->settings.folder, name, NULL);
}

static bool read_format(reel_batch_plan *plan, const char *name, GError **error)
{
    const char *extension = reel_arena_printf(plan->arena, ".%s", name + (*name == '.'));
    for (size_t i = 0; i < plan->format_count; i++) {
        if (strcmp(plan->formats[i].path, extension) == 0)
            return true;
    }
    if (!strpbrk(extension + 1, "./") &&
        reel_job_identify(&plan->formats[plan->format_count++], extension, false, NULL))
        return true;
    g_autofree char *available = reel_available_formats();
    return reel_fail(error, REEL_BAD_USAGE, "--format cannot be '%.60s'; choose among %s", name, available);
}

static bool read_settings(reel_batch_plan *plan, GError **error)
{
    reel_batch_options *settings = &plan->settings;
    settings->folder = settings->folder ? settings->folder : "out";
    if (!*settings->folder)
        return reel_fail(error, REEL_BAD_USAGE, "the folder's name is empty; give one, such as out");
    if ((settings->shard || settings->shard_count) &&
        (settings->shard < 1 || settings->shard > settings->shard_count))
        return reel_fail(error, REEL_BAD_USAGE, "--shard must be K/N with K from 1 to N");
    g_autofree char *list =
        g_ascii_strdown(settings->formats && *settings->formats ? settings->formats : "mp4", -1);
    g_auto(GStrv) names = g_strsplit(list, ",", 0);
    plan->formats = reel_arena_array(plan->arena, reel_job, g_strv_length(names));
    for (char **name = names; *name; name++) {
        if (!read_format(plan, g_strstrip(*name), error))
            return false;
    }
    return true;
}

// These need no quotes in a shell, and every common file system takes them.
static bool suits_file_name(gunichar letter)
{
    return letter < 0x80 ? g_ascii_isalnum(letter) || strchr(".+-_", (int)letter)
                         : g_unichar_isgraph(letter) && !g_unichar_isspace(letter);
}

static void append_label(GString *stem, const char *label)
{
    const size_t start = g_string_append_c(stem, '-')->len;
    bool after_gap = false;
    for (const char *at = label; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        const bool suits = suits_file_name(letter);
        if (suits && after_gap && stem->len > start)
            g_string_append_c(stem, '_');
        if (suits)
            g_string_append_unichar(stem, letter);
        after_gap = !suits;
    }
}

static char *default_stem(const reel_batch_source *source, size_t combination)
{
    GString *stem = g_string_new(source->name);
    for (size_t axis = 0; axis < source->sweep.count; axis++)
        append_label(stem, reel_sweep_pick(&source->sweep, combination, axis)->label);
    if (stem->len > REEL_MAX_STEM_BYTES) {
        // A hash of the whole keeps names apart that differ only in what is cut.
        g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, stem->str, -1);
        const char *end =
            g_utf8_find_prev_char(stem->str, stem->str + REEL_MAX_STEM_BYTES - NAME_HASH_DIGITS);
        g_string_append_printf(g_string_truncate(stem, (size_t)(end - stem->str)), "-%.*s", NAME_HASH_DIGITS,
                               hash);
    }
    return g_string_free(stem, false);
}

// Only `output.name` is compiled, so that the cost does not depend on the scene.
static char *stem_of(const reel_batch_source *source, size_t combination, GError **error)
{
    const reel_preset *preset = source->preset;
    const reel_node *output = reel_node_get(preset->document, "output");
    if (!output || (output->kind == REEL_MAP && !reel_node_get(output, "name")))
        return default_stem(source, combination);

    g_autoptr(reel_arena) arena = reel_arena_new();
    const reel_node *vars = reel_vars_over(arena, reel_node_get(preset->document, "vars"),
                                           reel_sweep_vars(arena, &source->sweep, combination));
    reel_compiler compiler = {arena, error, reel_vars_over(arena, vars, preset->overrides)};
    const reel_node *expanded =
        reel_expand(arena, reel_node_with(arena, NULL, "output", output), compiler.vars, error);
    if (!expanded)
        return NULL;
    const reel_node *written = reel_node_get(reel_node_get(expanded, "output"), "name");
    if (!written)
        return default_stem(source, combination);
    const char *name = NULL;
    return reel_type_name.read(&compiler, &(reel_field){"name"}, written, &name) &&
                   reel_check_stem(name, written->pos, error)
               ? g_strdup(name)
               : NULL;
}

static void describe(const reel_batch_item *item, GString *text)
{
    const reel_sweep *sweep = &item->source->sweep;
    const reel_source *file = item->source->preset->document->pos.source;
    g_string_append(text, file ? file->name : item->source->name);
    for (size_t axis = 0; axis < sweep->count; axis++)
        g_string_append_printf(text, "%s%s=%.60s", axis ? ", " : " with ", sweep->axes[axis].name,
                               reel_sweep_pick(sweep, item->combination, axis)->label);
}

// Some file systems ignore case, and how an accented letter is composed.
static bool claim_name(GHashTable *taken, reel_batch_item *item, GError **error)
{
    g_autofree char *folded = g_str_is_ascii(item->stem) ? NULL : g_utf8_casefold(item->stem, -1);
    char *key = folded ? g_utf8_normalize(folded, -1, G_NORMALIZE_NFD) : g_ascii_strdown(item->stem, -1);
    const reel_batch_item *other = g_hash_table_lookup(taken, key);
    g_hash_table_insert(taken, key, item);
    if (!other)
        return true;
    g_autoptr(GString) both = g_string_new(NULL);
    describe(other, both);
    describe(item, g_string_append(both, ", and "));
    return reel_fail(error, REEL_BAD_INPUT,
                     "two clips would be named '%s'%s: %s; give each its own 'output.name', using the swept "
                     "variables as {$name}, or its own label",
                     item->stem, strcmp(item->stem, other->stem) == 0 ? "" : ", ignoring case", both->str);
}

static bool name_items(reel_batch_plan *plan, const reel_batch_source *sources, size_t count, GError **error)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const reel_batch_source *source = sources; source < sources + count; source++) {
        for (size_t combination = 0; combination < source->sweep.combinations; combination++) {
            reel_batch_item *item = &plan->items[plan->item_count++];
            *item =
                (reel_batch_item){source, combination,
                                  reel_arena_adopt(plan->arena, stem_of(source, combination, error), g_free)};
            if (!item->stem || !claim_name(taken, item, error))
                return false;
        }
    }
    return true;
}

// Dealing the clips out like cards shares each preset, and so the work, evenly.
static void keep_shard(reel_batch_plan *plan)
{
    const size_t all = plan->item_count, step = MAX(plan->settings.shard_count, 1);
    plan->item_count = 0;
    for (size_t i = MAX(plan->settings.shard, 1) - 1; i < all; i += step) {
        reel_batch_item *item = &plan->items[plan->item_count++];
        *item = plan->items[i];
        item->files = reel_arena_array(plan->arena, reel_batch_file, plan->format_count);
        for (size_t format = 0; format < plan->format_count; format++)
            item->files[format].receipt.file = reel_arena_adopt(
                plan->arena, g_strconcat(item->stem, plan->formats[format].path, NULL), g_free);
    }
}

reel_batch_plan *reel_batch_plan_new(const reel_preset *const *presets, size_t count,
                                     const reel_batch_options *settings, GError **error)
{
    g_autoptr(reel_batch_plan) plan = g_new0(reel_batch_plan, 1);
    reel_arena *arena = plan->arena = reel_arena_new();
    if (settings)
        plan->settings = *settings;
    if (!read_settings(plan, error))
        return NULL;
    reel_batch_source *sources = reel_arena_array(arena, reel_batch_source, count);
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const reel_preset *preset = presets[i];
        sources[i] =
            (reel_batch_source){preset, reel_arena_adopt(arena, g_utf8_make_valid(preset->stem, -1), g_free)};
        if (reel_node_get(preset->document, "sweep"))
            reel_check_spelling(preset->document, error);
        if (!reel_sweep_read(arena, preset->document, preset->overrides, &sources[i].sweep, error) || *error)
            return NULL;
        total += sources[i].sweep.combinations;
        if (total > REEL_MAX_JOBS) {
            const reel_node *sweep = reel_node_get(preset->document, "sweep");
            reel_report_at(error, (sweep ? sweep : preset->document)->pos,
                           "this takes the batch past the limit of 100,000 jobs; sweep fewer values, or pin "
                           "one variable with --set");
            return NULL;
        }
    }
    plan->items = reel_arena_array(arena, reel_batch_item, total);
    if (!name_items(plan, sources, count, error))
        return NULL;
    keep_shard(plan);
    return g_steal_pointer(&plan);
}

void reel_batch_plan_free(reel_batch_plan *plan)
{
    if (!plan)
        return;
    for (size_t i = 0; i < plan->item_count; i++) {
        g_free(plan->items[i].title);
        g_clear_error(&plan->items[i].error);
        g_clear_pointer(&plan->items[i].notes, g_ptr_array_unref);
    }
    reel_arena_free(plan->arena);
    g_free(plan);
}

static bool list_files(const reel_batch_plan *plan, reel_writer *write, void *user, GError **error)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (size_t i = 0; i < plan->item_count; i++) {
        for (size_t format = 0; format < plan->format_count; format++) {
            g_autofree char *path = reel_batch_path(plan, plan->items[i].files[format].receipt.file);
            if (!reel_flush(g_string_append_c(g_string_append(line, path), '\n'), write, user, error))
                return false;
        }
    }
    return true;
}

bool reel_batch_list(const reel_preset *const *presets, size_t preset_count, const reel_batch_options *batch,
                     reel_writer *write, void *user, reel_error *error)
{
    GError *failure = NULL;
    g_autoptr(reel_batch_plan) plan = reel_batch_plan_new(presets, preset_count, batch, &failure);
    return reel_conclude(plan && list_files(plan, write, user, &failure), &failure, error);
}
