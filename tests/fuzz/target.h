// What the fuzz targets share. Each is one function, called by libFuzzer or by replay.c.
#pragma once

#include "core/formula.h"
#include "core/node.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/// A text to parse, with a few variables and live names to use in it.
typedef struct fuzz_case {
    reel_compiler compiler;
    GError *error;
    reel_source source;
    reel_pos pos;
    reel_scope scope;
} fuzz_case;

/// False if the bytes are not UTF-8, which a preset always is by the time that its values are parsed.
bool fuzz_case_init(fuzz_case *c, const uint8_t *data, size_t size);

/// Checks that there is a message exactly if the parser refused the text.
void fuzz_case_check(const fuzz_case *c, bool accepted);

void fuzz_case_clear(fuzz_case *c);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fuzz_case, fuzz_case_clear)
