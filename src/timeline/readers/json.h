// Finds values in JSON text without building a tree. A tree takes many times the text's size, most of it page
// snapshots that nobody reads, and forgets the lines that messages need.
#pragma once

#include "timeline/readers/reader.h"

/// Whether the text opens as JSON does, rather than as a table or its title.
bool reel_json_is_likely(const char *text);

/// Checks that the text is a series of values. Everything below relies on it.
bool reel_json_check(reel_input *input, GError **error);

/// Steps through an array, an object or the file's top level.
typedef struct reel_json_cursor {
    const char *next;
    reel_slice key; ///< With its quotes; empty outside an object.
    reel_slice value;
} reel_json_cursor;

reel_json_cursor reel_json_top(const reel_input *input);
/// Anything but an array or an object is empty.
reel_json_cursor reel_json_enter(reel_slice value);
bool reel_json_next(reel_json_cursor *cursor);

/// @param opener '{', '[' or '"'.
static inline bool reel_json_is(reel_slice value, char opener)
{
    return value.length > 0 && *value.start == opener;
}

/// Empty if @p object has no such member, or is no object.
reel_slice reel_json_get(reel_slice object, const char *key);
reel_slice reel_json_first(reel_slice array);
bool reel_json_equals(reel_slice value, const char *string);

/// A string's content, nothing for null, else the value as written.
reel_slice reel_json_text(const reel_input *input, reel_slice value);

/// NAN unless the member is a number, in quotes or not.
double reel_json_number(reel_slice object, const char *key);

/// Looks for lists of events inside whatever wraps them.
typedef struct reel_json_search {
    bool (*is_event)(reel_slice item, void *data);
    /// Given each list that holds an event, and its key; false ends the search. NULL ends it at the first.
    bool (*read_list)(reel_json_cursor list, reel_slice key, void *data);
    void *data;
    size_t patience; ///< How many items of a list to try; 0 for all.
} reel_json_search;

/// False if it was ended early.
bool reel_json_search_lists(const reel_input *input, const reel_json_search *search);

/// Whether a list of such events starts near the top of the file.
bool reel_json_holds(const reel_input *input, bool (*is_event)(reel_slice item, void *data));
