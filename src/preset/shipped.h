// The presets, and other texts, that are built into the library.
#pragma once

typedef struct reel_shipped {
    const char *name, *text;
} reel_shipped;

/// In order of name, ending with a zeroed row.
extern const reel_shipped reel_shipped_presets[];
