// The remedy for an unknown name: offer it every known name, then ask for the advice.
#pragma once

#include <stddef.h>

/// Of a user's own names, which may be very many, offer no more than this.
enum { REEL_MOST_SUGGESTED = 300 };

/// Start with `reel_suggestion hint = {.typed = name};`.
typedef struct reel_suggestion {
    const char *typed;
    size_t offered, closeness;
    char nearest[64], known[400], advice[480];
} reel_suggestion;

void reel_suggest(reel_suggestion *hint, const char *known);

/// "did you mean 'x'?", else "use one of: a, b, c". The text lives in @p hint.
const char *reel_suggestion_text(reel_suggestion *hint);
