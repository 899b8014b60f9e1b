// The texts that positions point into.
#pragma once

#include "core/arena.h"

typedef struct reel_source {
    const char *name;
    const char *text;        ///< NUL-terminated, or NULL where lines cannot be quoted.
    const char *folder;      ///< What relative paths in it start from.
    bool shipped;            ///< Embedded in the library, so its neighbours are shipped too.
    const GArray *landmarks; ///< From reel_source_index; without them, each search starts from the top.
} reel_source;

/// Lines and columns count from 1; 0 means unknown. Columns count characters.
typedef struct reel_pos {
    const reel_source *source;
    int line, column;
} reel_pos;

/// Makes finding a position take the same short time anywhere in a large text.
void reel_source_index(reel_source *source, reel_arena *arena);

/// The position @p bytes further on, given the text @p at that position.
reel_pos reel_pos_after(reel_pos pos, const char *at, size_t bytes);

/// The text from a position on, or from its line's end if that comes first. NULL if there is no such line.
const char *reel_text_at(reel_pos pos);

/// The source line at @p pos, trimmed, with @p length bytes from there replaced; for showing a correction.
char *reel_line_with(reel_pos pos, size_t length, const char *replacement);

/// The same with the value that starts at @p pos put in quotes.
char *reel_line_quoting(reel_pos pos, size_t length);

/// The bytes in the value that @p text starts with, as its writer meant it: up to a comment or the line's
/// end, or, @p in_brackets, up to the comma or bracket that ends it.
size_t reel_value_length(const char *text, bool in_brackets);

/// Appends the line at @p pos and a caret, each on a new line.
void reel_append_excerpt(GString *message, reel_pos pos);
