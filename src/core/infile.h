// Reading a whole input file.
#pragma once

#include "core/error.h"

/// Whether it is a pipe, a device or the like, whose reader might wait for ever.
bool reel_is_special_file(const char *path);

/// The bytes, with a NUL after them, for g_free. A file over @p limit bytes is refused without being read.
/// @param what Names the kind of file in messages: "preset".
/// @param pos Where the file was named; it may be empty. Only then may the file be a pipe or a device.
char *reel_read_file(const char *path, const char *what, size_t limit, reel_pos pos, size_t *size,
                     GError **error);
