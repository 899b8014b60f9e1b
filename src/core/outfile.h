// A file that appears whole or not at all. Until it is committed it has no name in the folder, so that even a
// killed process leaves nothing behind, and whatever had its name stays as it was.
#pragma once

#include "core/error.h"

typedef struct reel_outfile reel_outfile;

/// Its folder is created, if needed, by the time it is committed.
reel_outfile *reel_outfile_open(const char *path, GError **error);

/// Discards the file unless it was committed.
void reel_outfile_free(reel_outfile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_outfile, reel_outfile_free)

/// A path at which other libraries can open and reopen the unfinished file.
const char *reel_outfile_draft(const reel_outfile *file);

bool reel_outfile_write(reel_outfile *file, const void *data, size_t size, GError **error);
gint64 reel_outfile_size(const reel_outfile *file);
bool reel_outfile_commit(reel_outfile *file, GError **error);

/// Whether @p path could be written.
bool reel_outfile_probe(const char *path, GError **error);

/// Removes the hidden drafts that killed processes left: where files cannot be nameless, or in mid-commit.
void reel_outfile_tidy(const char *folder);

/// Opens, writes and commits.
bool reel_write_file(const char *path, const void *data, size_t size, GError **error);

/// @p folder, or if there is none yet the nearest one above it.
char *reel_nearest_folder(const char *folder);

/// Removes @p folder and those above it while they are empty, stopping short of @p kept.
void reel_prune_folders(const char *folder, const char *kept);
