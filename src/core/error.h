// Errors are GErrors whose code is a reel_status. A second failure adds to the message, so that a reader can
// carry on and report all of a file's mistakes at once.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "springreel.h"

/// A text that positions point into.
typedef struct reel_source {
    const char *name;
    const char *text;   ///< NUL-terminated, or NULL where lines cannot be quoted.
    const char *folder; ///< What relative paths in it start from.
    bool shipped;       ///< Embedded in the library, so its neighbours are shipped too.
} reel_source;

/// Lines and columns count from 1; 0 means unknown. Columns count characters.
typedef struct reel_pos {
    const reel_source *source;
    int line, column;
} reel_pos;

void reel_report(GError **error, reel_status status, const char *format, ...) G_GNUC_PRINTF(3, 4);

/// Reports bad input as "file:line:column: message", then the source line and a caret.
void reel_report_at(GError **error, reel_pos pos, const char *format, ...) G_GNUC_PRINTF(3, 4);

static inline bool reel_failed(void)
{
    return false;
}

// These are false, for `return reel_fail(...)`. As macros, they let the static analyser see that.
#define reel_fail(...) (reel_report(__VA_ARGS__), reel_failed())
#define reel_fail_at(...) (reel_report_at(__VA_ARGS__), reel_failed())

/// The source line at @p pos, trimmed, with @p length bytes from there replaced; for showing a correction.
char *reel_line_with(reel_pos pos, size_t length, const char *replacement);

/// True once so many mistakes are listed that a reader should stop looking for more.
bool reel_error_is_full(const GError *error);
