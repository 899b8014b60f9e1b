// Reading a whole input file.
#pragma once

#include "core/error.h"

/// The bytes, with a NUL after them, for g_free. A file over @p limit bytes is refused without being read.
/// @param what Names the kind of file in messages: "preset".
/// @param pos Where the file was named; it may be empty.
char *reel_read_file(const char *path, const char *what, size_t limit, reel_pos pos, size_t *size,
                     GError **error);
