// Numbered frames in a folder: frame-00000.png, frame-00001.png...
#pragma once

#include "core/error.h"

/// Replaces all the frames in @p folder, and touches nothing else. A failure leaves it as it was.
/// @param spool A file that holds the @p count new frames end to end, with these @p sizes.
bool reel_folder_replace_frames(const char *folder, const char *spool, const int *sizes, int count,
                                GError **error);
