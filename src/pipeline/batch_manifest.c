#include "pipeline/batch_manifest.h"

#include <jansson.h>
#include <string.h>

enum { FORMAT_VERSION = 1 };

static json_t *pack_receipt(const reel_receipt *r)
{
    return json_pack("{s:s, s:I, s:i, s:i, s:i, s:f, s:s, s:s}", "file", r->file, "bytes",
                     (json_int_t)r->bytes, "width", r->width, "height", r->height, "frames", r->frames, "fps",
                     r->fps, "hash", r->hash.text, "sha256", r->sha256.text);
}

static bool unpack_receipt(json_t *json, reel_receipt_sink *sink, void *user)
{
    reel_receipt r = {0};
    json_int_t bytes = 0;
    const char *hash = NULL, *sha256 = NULL;
    if (json_unpack(json, "{s:s, s:I, s:i, s:i, s:i, s:F, s:s, s:s}", "file", &r.file, "bytes", &bytes,
                    "width", &r.width, "height", &r.height, "frames", &r.frames, "fps", &r.fps, "hash", &hash,
                    "sha256", &sha256) != 0)
        return false;
    r.bytes = bytes;
    g_strlcpy(r.hash.text, hash, sizeof r.hash.text);
    g_strlcpy(r.sha256.text, sha256, sizeof r.sha256.text);
    sink(user, &r);
    return true;
}

static int append_bytes(const char *bytes, size_t size, void *text)
{
    g_string_append_len(text, bytes, (gssize)size);
    return 0;
}

// Appends the value on a new line, and releases it.
static void append_line(GString *text, const char *before, json_t *value)
{
    json_dump_callback(value, append_bytes, g_string_append(text, before), JSON_REAL_PRECISION(12));
    json_decref(value);
}

static json_t *pack_item(const reel_batch_plan *plan, const reel_batch_item *item)
{
    const reel_sweep *sweep = &item->source->sweep;
    json_t *values = json_object(), *files = json_array();
    for (size_t axis = 0; axis < sweep->count; axis++)
        json_object_set_new(values, sweep->axes[axis].name,
                            json_string(reel_sweep_pick(sweep, item->combination, axis)->label));
    for (size_t format = 0; format < plan->format_count; format++) {
        if (item->files[format].ready)
            json_array_append_new(files, pack_receipt(&item->files[format].receipt));
    }
    const char *status = item->error                                   ? "failed"
                         : json_array_size(files) < plan->format_count ? "pending"
                                                                       : "done";
    return json_pack("{s:s, s:s, s:s*, s:o, s:s, s:s*, s:o}", "name", item->stem, "preset",
                     item->source->name, "title", item->title, "values", values, "status", status, "error",
                     item->error ? item->error->message : NULL, "files", files);
}

void reel_manifest_append_clips(const reel_batch_plan *plan, GString *text)
{
    g_string_append_c(text, '[');
    for (size_t i = 0; i < plan->item_count; i++)
        append_line(text, i ? ",\n    " : "\n    ", pack_item(plan, &plan->items[i]));
    g_string_append(text, "\n  ]");
}

bool reel_manifest_write(const char *path, const reel_batch_plan *plan, const GPtrArray *others,
                         GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "{\n  \"format_version\": %d,\n  \"springreel\": \"%s\",\n  \"clips\": ", FORMAT_VERSION,
                    reel_version());
    reel_manifest_append_clips(plan, text);
    g_string_append(text, ",\n  \"other_files\": [");
    for (guint i = 0; i < others->len; i++)
        append_line(text, i ? ",\n    " : "\n    ", pack_receipt(others->pdata[i]));
    g_string_append(text, "\n  ]\n}\n");
    return reel_write_file(path, text->str, text->len, error);
}

static bool unpack_receipts(json_t *list, reel_receipt_sink *sink, void *user)
{
    bool sound = json_is_array(list);
    for (size_t i = 0; sound && i < json_array_size(list); i++)
        sound = unpack_receipt(json_array_get(list, i), sink, user);
    return sound;
}

static bool unpack_manifest(json_t *manifest, reel_receipt_sink *sink, void *user)
{
    json_t *clips = json_object_get(manifest, "clips");
    bool sound =
        json_is_array(clips) && unpack_receipts(json_object_get(manifest, "other_files"), sink, user);
    for (size_t i = 0; sound && i < json_array_size(clips); i++)
        sound = unpack_receipts(json_object_get(json_array_get(clips, i), "files"), sink, user);
    return sound;
}

bool reel_manifest_read(const char *path, reel_receipt_sink *sink, void *user, GError **error)
{
    json_error_t why;
    json_auto_t *manifest = json_load_file(path, 0, &why);
    const json_int_t version = json_integer_value(json_object_get(manifest, "format_version"));
    if (version > FORMAT_VERSION)
        return reel_fail(error, REEL_BAD_INPUT,
                         "%s: its format version is %lld, and this springreel knows only %d; upgrade "
                         "springreel, or write to another folder",
                         path, (long long)version, FORMAT_VERSION);
    if (version == FORMAT_VERSION && unpack_manifest(manifest, sink, user))
        return true;
    const reel_source source = {path};
    return reel_fail_at(
        error, ((reel_pos){&source, manifest ? 0 : why.line, manifest ? 0 : why.column}),
        "this is damaged, or not springreel's manifest (%s); write to another folder, or move "
        "it away to render its clips again",
        manifest ? "it lacks the expected keys" : why.text);
}

void reel_journal_read(const char *path, reel_receipt_sink *sink, void *user)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return;
    char *rest = NULL;
    for (const char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        json_auto_t *receipt = json_loads(line, 0, NULL);
        unpack_receipt(receipt, sink, user);
    }
}

void reel_journal_append(const reel_receipt *receipt, GString *text)
{
    append_line(text, "\n", pack_receipt(receipt));
}
