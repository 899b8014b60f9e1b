// Finding a preset's text, and following its `extends`.
#include <stdlib.h>
#include <string.h>

#include "core/infile.h"
#include "core/limits.h"
#include "core/suggest.h"
#include "preset/preset.h"
#include "preset/shipped.h"
#include "preset/syntax.h"

enum { MOST_INHERITED_NODES = 3 * REEL_MAX_NODES };

typedef struct loading {
    const reel_loader *loader;
    GHashTable *loaded; ///< Identity -> document, which is NULL while it is being loaded.
    size_t bytes;
    size_t inherited; ///< The nodes of each base, each time that it is extended.
    int depth;
} loading;

static const reel_node *resolve(loading *l, const reel_node *document);

const reel_node *reel_sequence_of(const reel_node *document)
{
    const reel_node *sequence = reel_node_get(document, "sequence");
    return sequence && sequence->kind == REEL_LIST ? sequence : NULL;
}

static bool check_encoding(const reel_source *source, size_t size, GError **error)
{
    const char *bad = NULL;
    if (g_utf8_validate_len(source->text, size, &bad))
        return true;
    const reel_pos pos = reel_pos_after((reel_pos){source, 1, 1}, source->text, (size_t)(bad - source->text));
    return reel_fail_at(error, pos, "this is not UTF-8 text; save the file as UTF-8");
}

static const reel_node *parse(loading *l, const char *name, const char *text, size_t size, bool shipped)
{
    reel_arena *arena = l->loader->arena;
    GError **error = l->loader->error;
    const size_t mark = g_str_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0;
    reel_source *source = reel_arena_array(arena, reel_source, 1);
    *source = (reel_source){.name = reel_arena_text(arena, name, strlen(name)),
                            .text = text + mark,
                            .folder = reel_arena_adopt(arena, g_path_get_dirname(name), g_free),
                            .shipped = shipped};
    l->bytes += size;
    if (l->bytes > REEL_MAX_PRESET_BYTES) {
        reel_report_at(error, (reel_pos){source},
                       "the preset's files add up to over the limit of 8 MB; make them smaller");
        reel_error_close(error);
        return NULL;
    }
    reel_source_index(source, arena);
    if (!check_encoding(source, size - mark, error))
        return NULL;
    const char *dot = strrchr(name, '.');
    const bool is_json = dot && g_ascii_strcasecmp(dot, ".json") == 0;
    const reel_node *document = (is_json ? reel_json_parse : reel_yaml_parse)(arena, source, error);
    if (document && document->kind == REEL_NULL)
        return reel_node_collection(arena, REEL_MAP, document->pos, NULL, 0);
    return document ? resolve(l, reel_node_with(arena, document, "$schema", NULL)) : NULL;
}

static const reel_shipped *find_shipped(const char *name, reel_suggestion *hint)
{
    for (const reel_shipped *preset = reel_shipped_presets; preset->name; preset++) {
        const size_t length = strlen(preset->name);
        if (strncmp(preset->name, name, length) == 0 &&
            (!name[length] || strcmp(name + length, ".yaml") == 0))
            return preset;
        reel_suggest(hint, preset->name);
    }
    return NULL;
}

static const reel_node *load_file(loading *l, const char *path, reel_pos pos)
{
    size_t size = 0;
    char *text = reel_read_file(path, "preset", REEL_MAX_PRESET_BYTES, pos, &size, l->loader->error);
    return text ? parse(l, path, reel_arena_adopt(l->loader->arena, text, g_free), size, false) : NULL;
}

// A file wins over a shipped preset of the same name. Shipped presets see only each other.
static const reel_node *load(loading *l, const reel_node *name)
{
    const reel_loader *loader = l->loader;
    const bool among_shipped = name->pos.source && name->pos.source->shipped;
    const char *path = reel_node_path(loader->arena, name);
    const bool is_file =
        !among_shipped && g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_DIR);
    const bool is_bare = !strpbrk(name->text, "./");
    reel_suggestion hint = {.typed = name->text};
    const reel_shipped *shipped =
        !is_file && (is_bare || among_shipped) ? find_shipped(name->text, &hint) : NULL;
    if (!shipped && loader->files)
        g_ptr_array_add(loader->files, g_strdup(path));
    if (!is_file && !shipped && is_bare) {
        reel_report_at(
            loader->error, name->pos, "there is no file or shipped preset '%.100s'; %s", name->text,
            hint.closeness ? reel_suggestion_text(&hint) : "'springreel list' shows the shipped ones");
        return NULL;
    }

    char *real = shipped ? NULL : reel_arena_adopt(loader->arena, realpath(path, NULL), free);
    const char *identity = shipped ? shipped->name : real ? real : path;
    gpointer known = NULL;
    if (g_hash_table_lookup_extended(l->loaded, identity, NULL, &known)) {
        if (!known)
            reel_report_at(loader->error, name->pos,
                           "'%.100s' extends itself in a cycle; remove one 'extends'", name->text);
        return known && !((const reel_node *)known)->mistaken ? known : NULL;
    }
    g_hash_table_insert(l->loaded, (char *)identity, NULL);
    const reel_node *document = shipped ? parse(l, reel_arena_printf(loader->arena, "%s.yaml", shipped->name),
                                                shipped->text, strlen(shipped->text), true)
                                        : load_file(l, path, name->pos);
    g_hash_table_insert(l->loaded, (char *)identity,
                        document ? (reel_node *)document : reel_node_mistaken(loader->arena, name->pos));
    return document;
}

static const reel_node *load_named(loading *l, const reel_node *name)
{
    if (name->has_vars && name->kind == REEL_SCALAR) {
        reel_report_at(l->loader->error, name->pos,
                       "presets are loaded before variables are known; write the name itself");
        return NULL;
    }
    return reel_text_check(name, l->loader->error) ? load(l, name) : NULL;
}

static const reel_node *resolve_entries(loading *l, const reel_node *document)
{
    const reel_node *sequence = reel_sequence_of(document);
    if (!sequence)
        return document;
    reel_arena *arena = l->loader->arena;
    g_autofree reel_entry *entries = g_new0(reel_entry, sequence->count + 1);
    reel_node total = {.pos = sequence->pos};
    for (size_t i = 0; i < sequence->count; i++) {
        const reel_node *entry = sequence->entries[i].value;
        const reel_node *resolved = entry->kind == REEL_SCALAR ? load_named(l, entry) : resolve(l, entry);
        entries[i].value = resolved ? resolved : reel_node_mistaken(arena, entry->pos);
        if (reel_error_is_full(*l->loader->error) ||
            !reel_node_tally(&total, entries[i].value, l->loader->error))
            return NULL;
    }
    return reel_node_with(arena, document, "sequence",
                          reel_node_collection(arena, REEL_LIST, sequence->pos, entries, sequence->count));
}

static const reel_node *extend(loading *l, const reel_node *document)
{
    const reel_node *name = reel_field_value(l->loader->fields, document, "extends");
    if (!name)
        return document;
    const reel_node *base = load_named(l, name);
    if (!base)
        return NULL;
    l->inherited += base->weight;
    if (l->inherited > MOST_INHERITED_NODES) {
        reel_report_at(l->loader->error, name->pos,
                       "the presets that are extended add up past the limit of 3,000,000 nodes; extend less");
        reel_error_close(l->loader->error);
        return NULL;
    }
    // Inheriting the name would overwrite the base's own clip.
    reel_arena *arena = l->loader->arena;
    const reel_node *output = reel_node_get(base, "output");
    if (output)
        base = reel_node_with(arena, base, "output", reel_node_with(arena, output, "name", NULL));
    return reel_merge(arena, l->loader->fields, base, reel_node_with(arena, document, "extends", NULL));
}

static const reel_node *resolve(loading *l, const reel_node *document)
{
    GError **error = l->loader->error;
    if (document->kind != REEL_MAP) {
        if (!document->mistaken)
            reel_report_at(error, document->pos, "a preset is a mapping; write keys such as 'bodies:'");
        return NULL;
    }
    if (!reel_node_check_size(&(reel_node){.pos = document->pos, .depth = ++l->depth}, error))
        return NULL;
    document = resolve_entries(l, document);
    document = document ? extend(l, document) : NULL;
    l->depth--;
    return document && reel_node_check_size(document, error) ? document : NULL;
}

const reel_node *reel_document_load(const reel_loader *loader, const char *name)
{
    g_autoptr(GHashTable) loaded = g_hash_table_new(g_str_hash, g_str_equal);
    return load(&(loading){loader, loaded}, reel_node_scalar(loader->arena, (reel_pos){0}, name));
}

const reel_node *reel_document_parse(const reel_loader *loader, const char *name, const char *text)
{
    g_autoptr(GHashTable) loaded = g_hash_table_new(g_str_hash, g_str_equal);
    const size_t size = strlen(text);
    return parse(&(loading){loader, loaded}, name, reel_arena_text(loader->arena, text, size), size, false);
}

const reel_node *reel_document_shipped(const reel_loader *loader, const char *name)
{
    static const reel_source library = {.name = "springreel", .shipped = true};
    g_autoptr(GHashTable) loaded = g_hash_table_new(g_str_hash, g_str_equal);
    return load(&(loading){loader, loaded}, reel_node_scalar(loader->arena, (reel_pos){&library}, name));
}
