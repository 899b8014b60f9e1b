// What the parts of a batch share. An item is one clip, and has one file for each format.
#pragma once

#include "pipeline/outputs.h"

/// SHA-256, in hexadecimal.
typedef struct reel_digest {
    char text[65];
} reel_digest;

/// States that the inputs with this `hash` gave the bytes with this `sha256`. That stays true whatever
/// happens to the file, so a receipt can be out of use, but never vouch for the wrong clip.
typedef struct reel_receipt {
    const char *file; ///< Its name in the folder.
    reel_digest hash, sha256;
    int64_t bytes;
    int width, height, frames;
    double fps;
} reel_receipt;

typedef struct reel_batch_file {
    reel_receipt receipt; ///< Until the file is ready, only its `file` and `hash`.
    bool ready;
} reel_batch_file;

typedef struct reel_batch_source {
    const reel_preset *preset;
    const char *name;
    reel_sweep sweep;
} reel_batch_source;

typedef struct reel_batch_item {
    const reel_batch_source *source;
    size_t combination;
    const char *stem;
    reel_batch_file *files;
    reel_digest hash; ///< Of the clip, before any format or option.
    char *title;
    bool rendered;
    GError *error;
    GPtrArray *notes; ///< NULL if none.
} reel_batch_item;

typedef struct reel_batch_plan {
    reel_arena *arena;
    reel_batch_options settings; ///< With the defaults filled in.
    reel_job *formats;           ///< The `path` of each is its extension, with the dot.
    size_t format_count;
    reel_batch_item *items; ///< This shard's.
    size_t item_count;
} reel_batch_plan;

/// Names every clip, without compiling any. Fails if names clash, even in another shard.
reel_batch_plan *reel_batch_plan_new(const reel_preset *const *presets, size_t count,
                                     const reel_batch_options *settings, GError **error);
void reel_batch_plan_free(reel_batch_plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_batch_plan, reel_batch_plan_free)

/// The path of a file in the batch's folder, for g_free.
char *reel_batch_path(const reel_batch_plan *plan, const char *name);

/// Passes on the items' notes, and fails listing their errors. What several have in common is said once.
bool reel_batch_report(const reel_batch_plan *plan, const reel_options *options, GError **error);

/// Refuses a folder whose index.html is somebody else's.
bool reel_gallery_check(const reel_batch_plan *plan, GError **error);
bool reel_gallery_write(const reel_batch_plan *plan, GError **error);
