// index.html: gallery.html, with the manifest's clips in it.
#include <string.h>

#include "pipeline/batch_manifest.h"
#include "pipeline/texts.h"

static const char signature[] = "<meta name=\"generator\" content=\"springreel\">", placeholder[] = "@CLIPS@";

bool reel_gallery_check(const reel_batch_plan *plan, GError **error)
{
    g_autofree char *path = reel_batch_path(plan, "index.html");
    g_autofree char *page = NULL;
    return !g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
           (g_file_get_contents(path, &page, NULL, NULL) && strstr(page, signature)) ||
           reel_fail(error, REEL_BAD_INPUT,
                     "%s: this is not springreel's gallery, which would replace it; write to another folder, "
                     "or move it away",
                     path);
}

bool reel_gallery_write(const reel_batch_plan *plan, GError **error)
{
    const char *template = reel_text_named("gallery"), *hole = strstr(template, placeholder);
    g_autoptr(GString) clips = g_string_new(NULL);
    reel_manifest_append_clips(plan, clips);
    g_autoptr(GString) page = g_string_new_len(template, hole - template);
    // Without a '<', no label can end the element that holds the JSON.
    for (const char *at = clips->str; *at; at++) {
        if (*at == '<')
            g_string_append(page, "\\u003c");
        else
            g_string_append_c(page, *at);
    }
    g_string_append(page, hole + strlen(placeholder));
    g_autofree char *path = reel_batch_path(plan, "index.html");
    return reel_write_file(path, page->str, page->len, error);
}
