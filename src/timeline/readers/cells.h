// The text of one cell or JSON value, as a number, a date or a word.
#pragma once

#include <string.h>

#include "timeline/readers/reader.h"

/// No screen is this large, and sums of such coordinates stay exact enough.
#define REEL_MAX_COORDINATE 1e9
/// Epoch nanoseconds stay below this.
#define REEL_MAX_TIMESTAMP 1e20

reel_slice reel_slice_of(const char *text);
reel_slice reel_slice_trim(reel_slice slice);

static inline bool reel_slice_equals(reel_slice slice, const char *text)
{
    return slice.length == strlen(text) &&
           (slice.length == 0 || memcmp(slice.start, text, slice.length) == 0);
}

/// A finite decimal with a point or a comma, else NAN.
double reel_cell_number(reel_slice cell);

/// A clock time such as 14:03:07.25, alone or after a date, in seconds; else NAN.
double reel_cell_date(reel_slice cell);

/// A name in lower case, without punctuation, between spaces: "Button.left" is " buttonleft ".
typedef struct reel_word {
    char text[48];
    size_t length; ///< Without the spaces.
} reel_word;

reel_word reel_word_of(reel_slice cell);

/// @param list Words, each between spaces.
/// @return 0 if the word is not listed, else a rank that is lower for earlier words.
size_t reel_word_rank(const reel_word *word, const char *list);

/// Removes the longest listed beginning or ending, if that leaves something.
bool reel_word_strip_prefix(reel_word *word, const char *list);
bool reel_word_strip_suffix(reel_word *word, const char *list);
