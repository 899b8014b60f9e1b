// Errors are GErrors whose code is a reel_status. A second failure adds to the message, so that a reader can
// carry on and report all of a file's mistakes at once.
#pragma once

#include "core/source.h"
#include "springreel.h"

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

/// The same for a limit on size, past which nothing more is worth reading or reporting.
#define reel_refuse_at(error, ...) \
    (reel_report_at(error, __VA_ARGS__), reel_error_close(error), reel_failed())

void reel_error_close(GError **error);

/// True once so many mistakes are listed that a reader should stop looking for more.
bool reel_error_is_full(const GError *error);
