// Text with `{formula}`, `{formula:.1f}` and `{$name}` in it.
#pragma once

#include "core/formula.h"
#include "core/node.h"

enum { REEL_MAX_TEXT_BYTES = 20000 };

typedef struct reel_template {
    /// With variables replaced, and a sample number where a live value goes. NULL if no text was given.
    const char *text;
    size_t count; ///< 0 if the text never changes.
    const struct reel_template_part *parts;
    reel_pos pos;
} reel_template;

bool reel_text_check_length(size_t bytes, reel_pos pos, GError **error);

/// Refuses a node that is not whole text: a collection, one that a comment cut short, or one past the limit.
bool reel_text_check(const reel_node *node, GError **error);

bool reel_template_compile(reel_compiler *compiler, const reel_node *node, reel_template *template);

/// The text now: the template's own, or @p buffer's. NULL if a value is not finite.
const char *reel_template_eval(const reel_template *template, const reel_scope *scope, GString *buffer);

/// @p text with each `$name` replaced by the variable's text. NULL after reporting an unknown one.
const char *reel_replace_variables(reel_compiler *compiler, const char *text, reel_pos pos);
