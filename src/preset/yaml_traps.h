// Where YAML reads something other than what was meant. Each check takes a place and the text from there on,
// and reports the corrected line.
#pragma once

#include "core/error.h"

/// A copy of @p text in which YAML's punctuation inside parentheses is swapped for stand-ins, one character
/// each, so that `random(0, width)` stays whole.
char *reel_yaml_shield(const char *text);

/// Swaps the stand-ins back, in place.
void reel_yaml_unshield(char *text);

/// @p rest follows a key, a value or an opening bracket. Refuses an unquoted colour that comes next.
bool reel_yaml_check_color(reel_pos pos, const char *rest, GError **error);

/// For a value that starts with a character that is special to YAML.
void reel_yaml_report_unquoted(reel_pos pos, const char *rest, bool in_flow, const char *cause,
                               GError **error);

void reel_yaml_report_tag(reel_pos pos, const char *rest, bool in_flow, GError **error);

/// For a key in braces that has no value: `{x:1}` or `{speed}`.
void reel_yaml_report_bare_key(reel_pos key_pos, const char *key, reel_pos brace_pos, const char *brace,
                               bool in_flow, GError **error);

/// For libyaml's own complaint; @p line is the start of the line that it is on.
void reel_yaml_report_syntax(reel_pos pos, const char *line, const char *problem, GError **error);
