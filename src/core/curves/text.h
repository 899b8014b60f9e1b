// Cutting up a curve's text, which is often pasted from JavaScript, Swift, Kotlin or Dart.
#pragma once

#include "core/formula.h"

typedef struct reel_span {
    const char *start, *end;
} reel_span;

/// For "%.*s" in a message.
#define REEL_SPAN_ARGS(span) (int)MIN((span).end - (span).start, 60), (span).start

typedef struct reel_curve_text {
    reel_compiler *compiler;
    const char *original;
    char *code;   ///< A copy with comments blanked out. Spans point into it.
    reel_pos pos; ///< Of the byte at `offset`, which follows the reader so that columns are counted once.
    ptrdiff_t offset;
} reel_curve_text;

/// Blanks the comments in `code` and checks that its brackets pair up, which the functions below rely on.
bool reel_curve_text_prepare(reel_curve_text *text);

reel_pos reel_curve_pos(reel_curve_text *text, const char *at);

#define reel_curve_fail(text, at, ...) \
    reel_fail_at((text)->compiler->error, reel_curve_pos(text, at), __VA_ARGS__)

/// Evaluates a constant formula, whose numbers may end in `f`.
bool reel_curve_number(reel_curve_text *text, reel_span span, double *value);

/// Reads `400ms`, `1.2s` or Dart's `Duration(...)`; unless @p needs_unit, a bare number too.
bool reel_curve_seconds(reel_curve_text *text, reel_span span, bool needs_unit, double *seconds);

static inline bool reel_span_is_empty(reel_span span)
{
    return span.start == span.end;
}

/// Without the spaces, then any quotes, round it.
reel_span reel_span_trim(reel_span span);

/// Compares names, ignoring case, '-' and '_': `STIFFNESS_LOW` is `StiffnessLow`. @p name may be NULL.
bool reel_span_is(reel_span span, const char *name);

/// What follows the last dot: `wobbly` in `config.wobbly`.
reel_span reel_span_last_part(reel_span name);

// Each of these removes something from the start of @p rest, if it is there, and the spaces after it.

/// Up to the first of @p separators outside brackets, which is dropped.
reel_span reel_span_take_until(reel_span *rest, const char *separators);

/// A name, perhaps dotted, after any `const` or `new`. Empty if there is none.
reel_span reel_span_take_name(reel_span *rest);

/// The key of `key: value` or `"key" = value`. Empty if there is none.
reel_span reel_span_take_key(reel_span *rest);

/// What a pair of brackets holds. Its start is NULL if there is none.
reel_span reel_span_take_brackets(reel_span *rest);
