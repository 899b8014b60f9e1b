// A preset's text, through compiling and a few ticks to a small frame.
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

#include "pipeline/film.h"
#include "target.h"

enum { MOST_SLOTS = 20000, MOST_PLACEMENTS = 30, FRAME_SIDE = 48 };

static char *scratch;
static int paths_named;

// Every path that a preset names comes from reel_node_path, and the linker sends its callers here instead.
char *__wrap_reel_node_path(reel_arena *arena, const reel_node *node);
char *__wrap_reel_node_path(reel_arena *arena, const reel_node *node G_GNUC_UNUSED)
{
    paths_named++;
    return reel_arena_printf(arena, "%s/absent", scratch);
}

static void remove_scratch(void)
{
    g_rmdir(scratch);
}

static void confine(void)
{
    scratch = g_dir_make_tmp("springreel-fuzz-XXXXXX", NULL);
    g_assert_nonnull(scratch);
    atexit(remove_scratch);
    reel_preset_free(reel_preset_parse("case.yaml", "extends: absent", NULL));
    g_assert_cmpint(paths_named, ==, 1);
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
}

// Rehearsals may rightly run for hours of a scene's time.
static bool has_patience(void *user, int64_t done G_GNUC_UNUSED, int64_t total G_GNUC_UNUSED)
{
    return (*(int *)user)-- > 0;
}

static bool is_small(const reel_clip *clip)
{
    size_t slots = 0;
    for (guint i = 0; i < clip->placements->len; i++) {
        const reel_stage *stage = reel_clip_placement(clip, i)->stage;
        slots += stage ? stage->scene->slot_count + stage->scene->memory_count : 0;
    }
    return slots <= MOST_SLOTS && clip->placements->len <= MOST_PLACEMENTS;
}

static bool play(const reel_preset *preset, GError **error)
{
    int patience = 1;
    const reel_options *options =
        &(reel_options){.duration = 0.2, .jobs = 1, .progress = has_patience, .user = &patience};
    g_autoptr(reel_clip) clip = reel_clip_build(preset, &options, error);
    if (!clip || !is_small(clip))
        return clip;
    const reel_size size = reel_clip_scaled(clip, FRAME_SIDE / fmax(clip->root.size.x, clip->root.size.y));
    g_autoptr(reel_film) film = reel_film_new(clip, size, REEL_FILM_PIXELS, options);
    return reel_film_frame(film, 0.04, error) && reel_film_frame(film, 0.15, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!scratch)
        confine();
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    reel_error refusal;
    g_autoptr(reel_preset) preset =
        reel_preset_parse(g_str_has_prefix(text, "{\"") ? "case.json" : "case.yaml", text, &refusal);
    g_assert_true(preset || *refusal.message);
    g_autoptr(GError) error = NULL;
    const bool played = !preset || play(preset, &error);
    g_assert_cmpint(played, ==, !error);
    return 0;
}
