// What the public functions share.
#pragma once

#include "preset/preset.h"

struct reel_preset {
    reel_arena *arena;
    const char *stem; ///< Its file's name, without the folder and the extension.
    const reel_node *document;
    const reel_node *overrides; ///< The variables that were set; NULL if none.
    GPtrArray *files;           ///< The paths of the files that it was read from.
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_preset, reel_preset_free)

/// Gives @p succeeded, having moved any failure to the caller's @p error.
bool reel_conclude(bool succeeded, GError **failure, reel_error *error);

/// The options to use, which are all zeros for NULL. Gives NULL if one is out of range.
const reel_options *reel_options_checked(const reel_options *options, GError **error);

/// Reports progress, and fails if the caller has cancelled.
bool reel_proceed(const reel_options *options, int64_t done, int64_t total, GError **error);

void reel_note(const reel_options *options, const char *format, ...) G_GNUC_PRINTF(2, 3);

/// The JSON Schema of presets.
GString *reel_schema_text(void);

/// Hands each path to the `uses` callback. @p options may be NULL.
void reel_name_files(const reel_options *options, const GPtrArray *files);

/// Hands @p text to the caller's writer and empties it.
bool reel_flush(GString *text, reel_writer *write, void *user, GError **error);
