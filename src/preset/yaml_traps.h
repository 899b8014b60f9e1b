// Where YAML reads something other than what was meant. Each report shows the corrected line. A value that
// would derail libyaml is also masked, so that a second reading gets past it to the mistakes after it.
#pragma once

#include "core/error.h"

typedef struct reel_traps {
    const reel_source *source;
    GError **error;
    char *masked;        ///< A copy of the source's text; it is the same length.
    size_t newly_masked; ///< In bytes.
} reel_traps;

/// What libyaml is given: the masked text, with YAML's punctuation inside parentheses swapped for stand-ins,
/// one character each, so that `random(0, width)` stays whole.
char *reel_yaml_shield(const reel_traps *traps);

/// Swaps the stand-ins back, in place. False if some of the text was masked.
bool reel_yaml_unshield(char *text);

// In these, `rest` is the source's text from `pos` on.

/// @p pos follows a key, a value or an opening bracket. Reports an unquoted colour that comes next.
void reel_yaml_check_color(reel_traps *traps, reel_pos pos, const char *rest);

/// For plain text. Fails on the no-break spaces that copying from a web page puts in a line's indentation.
bool reel_yaml_check_spaces(reel_traps *traps, reel_pos pos, const char *rest);

/// For a value that holds a character that is special to YAML.
void reel_yaml_report_unquoted(reel_traps *traps, reel_pos pos, const char *rest, bool in_flow,
                               const char *cause);

void reel_yaml_report_tag(reel_traps *traps, reel_pos pos, const char *rest, bool in_flow);

/// For a key in braces that has no value: `{x:1}`, `{speed}` or `{text: Hello, world}`.
/// @param before The value before it in the braces, or else the opening brace.
void reel_yaml_report_bare_key(reel_traps *traps, reel_pos pos, const char *key, reel_pos before,
                               bool is_first, bool in_flow);

/// For libyaml's own complaint. @p opened is the bracket or quote that it was inside, if any.
void reel_yaml_report_syntax(reel_traps *traps, reel_pos pos, reel_pos opened, const char *problem);
