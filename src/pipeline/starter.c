// A new preset's file, and the schema beside it that lets an editor complete its keys.
#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "core/outfile.h"
#include "pipeline/api.h"
#include "pipeline/texts.h"

// Beside the preset, so that the line holds wherever the folder goes; hidden, so that `*.json` passes it by.
#define SCHEMA_FILE ".springreel.schema.json"
#define MODELINE "# yaml-language-server:"

static bool is_taken(const char *path)
{
    GStatBuf found;
    return g_lstat(path, &found) == 0;
}

static bool write_schema(const char *folder, bool replace, GError **error)
{
    g_autofree char *path = g_build_filename(folder, SCHEMA_FILE, NULL);
    if (is_taken(path) && !replace)
        return true;
    g_autoptr(GString) schema = reel_schema_text();
    return reel_write_file(path, schema->str, schema->len, error);
}

static bool create(const char *path, const reel_preset *model, bool replace, GError **error)
{
    if (is_taken(path) && !replace)
        return reel_fail(error, REEL_BAD_INPUT,
                         "%s exists; choose another name, or add --force to replace it", path);
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return reel_fail(error, REEL_FAILED, "%s: cannot write: %s", path, g_strerror(errno));
    g_autofree char *body =
        model ? reel_document_moved(model->document, folder, error) : g_strdup(reel_text_named("starter"));
    if (!body)
        return false;
    const size_t old_line = g_str_has_prefix(body, MODELINE) ? strcspn(body, "\n") : 0;
    g_autofree char *text =
        g_strconcat(MODELINE " $schema=./" SCHEMA_FILE, old_line ? "" : "\n", body + old_line, NULL);
    return write_schema(folder, replace, error) && reel_write_file(path, text, strlen(text), error);
}

bool reel_write_starter(const char *path, const reel_preset *model, bool replace, reel_error *error)
{
    GError *failure = NULL;
    return reel_conclude(create(path, model, replace, &failure), &failure, error);
}
