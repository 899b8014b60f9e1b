// The files in texts/, which are built into the library.
#pragma once

#include <string.h>

#include "preset/shipped.h"

extern const reel_shipped reel_texts[];

/// @param stem The name of one of them, without its extension.
static inline const char *reel_text_named(const char *stem)
{
    const reel_shipped *file = reel_texts;
    while (strcmp(file->name, stem) != 0)
        file++;
    return file->text;
}
