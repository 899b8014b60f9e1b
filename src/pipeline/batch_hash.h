// Hashes of what goes into a clip, and of what comes out.
#pragma once

#include "pipeline/batch.h"

bool reel_digest_file(const char *path, reel_digest *digest, GError **error);

/// Remembers the digests of the files that clips read. Threads may share it.
typedef struct reel_hasher reel_hasher;

reel_hasher *reel_hasher_new(void);
void reel_hasher_free(reel_hasher *hasher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_hasher, reel_hasher_free)

/// Covers the version, the resolved scenes, the variables that they use, and the contents of their files; not
/// where any of them is, nor how the preset's text is laid out.
bool reel_hash_clip(reel_hasher *hasher, const reel_clip *clip, reel_digest *hash, GError **error);

/// Adds the format, and the options that can change a file of that format.
reel_digest reel_hash_output(const reel_digest *clip, const reel_job *format, const reel_options *options);
