#include "pipeline/api.h"

#include <string.h>

#include "core/limits.h"
#include "pipeline/clip.h"

const char *reel_version(void)
{
    return REEL_VERSION;
}

bool reel_conclude(bool succeeded, GError **failure, reel_error *error)
{
    if (error) {
        error->status = succeeded ? REEL_OK : *failure ? (reel_status)(*failure)->code : REEL_FAILED;
        g_strlcpy(error->message, succeeded || !*failure ? "" : (*failure)->message, sizeof error->message);
    }
    g_clear_error(failure);
    return succeeded;
}

const reel_options *reel_options_checked(const reel_options *options, GError **error)
{
    static const reel_options defaults;
    const reel_options *o = options ? options : &defaults;
    const struct {
        const char *name;
        double value, least, most;
        const char *range;
    } ranges[] = {
        {"duration", o->duration, 0, REEL_MAX_SECONDS, "up to the limit of 2 hours"},
        {"fps", o->fps, 0.1, REEL_MAX_FPS, "from 0.1 to the limit of 240"},
        {"scale", o->scale, 0, REEL_MAX_SIDE, "positive, and within the limit of 8192 px a side"},
        {"width", o->width, 1, REEL_MAX_SIDE, "from 1 to the limit of 8192 px"},
        {"height", o->height, 1, REEL_MAX_SIDE, "from 1 to the limit of 8192 px"},
        {"from", o->from, 0, REEL_MAX_SECONDS, "from 0 to the limit of 2 hours"},
        {"to", o->to, 0, REEL_MAX_SECONDS, "from 0 to the limit of 2 hours"},
        {"at", o->at, 0, REEL_MAX_SECONDS, "from 0 to the limit of 2 hours"},
        {"max-size", (double)o->max_size, 0, INFINITY, "positive"},
        {"jobs", o->jobs, 0, INFINITY, "positive"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++) {
        if (ranges[i].value != 0 &&
            !(ranges[i].value >= ranges[i].least && ranges[i].value <= ranges[i].most)) {
            reel_report(error, REEL_BAD_USAGE, "--%s must be %s", ranges[i].name, ranges[i].range);
            return NULL;
        }
    }
    if ((o->scale != 0) + (o->width != 0) + (o->height != 0) > 1) {
        reel_report(error, REEL_BAD_USAGE,
                    "--scale, --width and --height exclude each other; give one, or change canvas.size");
        return NULL;
    }
    if (o->loop == REEL_LOOP_SEAMLESS && (o->from != 0 || o->to != 0)) {
        reel_report(error, REEL_BAD_USAGE,
                    "--from and --to would cut a seamless loop open; trim a recording with --set "
                    "pointer.from=SECONDS or pointer.until, or give a --duration");
        return NULL;
    }
    return o;
}

bool reel_proceed(const reel_options *options, int64_t done, int64_t total, GError **error)
{
    return !options->progress || options->progress(options->user, done, total) ||
           reel_fail(error, REEL_CANCELLED, "cancelled");
}

void reel_note(const reel_options *options, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    if (options->note)
        options->note(options->user, message);
}

void reel_name_files(const reel_options *options, const GPtrArray *files)
{
    for (guint i = 0; options && options->uses && i < files->len; i++)
        options->uses(options->user, files->pdata[i]);
}

bool reel_flush(GString *text, reel_writer *write, void *user, GError **error)
{
    const bool written = write(user, text->str, text->len);
    g_string_truncate(text, 0);
    return written || reel_fail(error, REEL_CANCELLED, "cancelled");
}

static reel_preset *open_preset(const char *name, const char *text, const reel_options *options,
                                reel_error *error)
{
    g_autoptr(reel_preset) preset = g_new0(reel_preset, 1);
    GError *failure = NULL;
    preset->arena = reel_arena_new();
    preset->files = g_ptr_array_new_with_free_func(g_free);
    char *stem = reel_arena_adopt(preset->arena, g_path_get_basename(name), g_free);
    char *dot = strrchr(stem, '.');
    if (dot && dot > stem)
        *dot = '\0';
    preset->stem = stem;
    const reel_loader loader = {preset->arena, reel_scene_fields, preset->files, &failure};
    preset->document = text ? reel_document_parse(&loader, name, text) : reel_document_load(&loader, name);
    reel_name_files(options, preset->files);
    // So that one run lists everything, the rest of a misread file is checked too.
    if (preset->document && failure)
        reel_clip_free(reel_clip_compile(preset, NULL, &(reel_options){0}, &failure));
    return reel_conclude(preset->document && !failure, &failure, error) ? g_steal_pointer(&preset) : NULL;
}

reel_preset *reel_preset_load(const char *name, reel_error *error)
{
    return open_preset(name, NULL, NULL, error);
}

reel_preset *reel_preset_open(const char *name, const reel_options *options, reel_error *error)
{
    return open_preset(name, NULL, options, error);
}

reel_preset *reel_preset_parse(const char *name, const char *text, reel_error *error)
{
    return open_preset(name, text, NULL, error);
}

bool reel_preset_set(reel_preset *preset, const char *assignment, reel_error *error)
{
    GError *failure = NULL;
    const reel_loader loader = {preset->arena, reel_scene_fields, preset->files, &failure};
    return reel_conclude(reel_override(&loader, assignment, &preset->document, &preset->overrides), &failure,
                         error);
}

void reel_preset_free(reel_preset *preset)
{
    if (!preset)
        return;
    g_ptr_array_unref(preset->files);
    reel_arena_free(preset->arena);
    g_free(preset);
}
