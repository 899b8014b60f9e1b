// Notices when files are saved: in place, by a rename, or behind a link. They need not exist yet.
#pragma once

#include "cli.h"

typedef struct watch watch;

watch *watch_new(void);
void watch_free(watch *w);

/// Fits reel_options.uses, with the watch as its `user`.
void watch_add(void *user, const char *path);

/// True once for each change, when the files have stopped changing. It may be called at every frame.
bool watch_saved(watch *w);
