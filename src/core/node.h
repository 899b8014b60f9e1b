// The document tree. Nodes are immutable once built, so documents share them freely.
#pragma once

#include "core/arena.h"
#include "core/error.h"

typedef enum reel_node_kind { REEL_NULL, REEL_SCALAR, REEL_LIST, REEL_MAP } reel_node_kind;

typedef struct reel_node reel_node;

typedef struct reel_entry {
    const reel_node *key; ///< A scalar; NULL in a list.
    const reel_node *value;
} reel_entry;

struct reel_node {
    reel_node_kind kind;
    reel_pos pos;
    const char *text; ///< A scalar's, as valid UTF-8; "" for the other kinds.
    bool quoted;
    bool cut_short; ///< A comment follows this plain scalar with no space after its '#'.
    bool has_vars;  ///< A scalar in here is a whole `$name`.
    bool mistaken;  ///< A scalar in place of a mistake that was reported; readers fail on it without a word.
    int depth;
    size_t weight; ///< Nodes in here, counting shared ones each time; it saturates past the limit.
    size_t bytes;  ///< Of the keys and scalars in here, likewise.
    size_t count;
    const reel_entry *entries;
    GHashTable *index; ///< Key -> entry, for a large mapping.
};

reel_node *reel_node_null(reel_arena *arena, reel_pos pos);
reel_node *reel_node_scalar(reel_arena *arena, reel_pos pos, const char *text);
reel_node *reel_node_mistaken(reel_arena *arena, reel_pos pos);

/// A list or a mapping of a copy of @p entries.
reel_node *reel_node_collection(reel_arena *arena, reel_node_kind kind, reel_pos pos,
                                const reel_entry *entries, size_t count);

/// NULL unless @p map is a mapping with that key.
const reel_entry *reel_node_entry(const reel_node *map, const char *key);

/// As reel_node_entry, but a null value also counts as absent.
const reel_node *reel_node_get(const reel_node *map, const char *key);

/// A copy of @p map (which may be NULL) with @p key set, or removed if @p value is NULL.
const reel_node *reel_node_with(reel_arena *arena, const reel_node *map, const char *key,
                                const reel_node *value);

/// Refuses a tree past the limits on depth, nodes and bytes.
bool reel_node_check_size(const reel_node *node, GError **error);

/// Adds @p part's nodes and bytes to @p total, and checks that.
bool reel_node_tally(reel_node *total, const reel_node *part, GError **error);

/// Where a scalar's text starts, inside its quotes if it has them.
reel_pos reel_node_text_pos(const reel_node *node);

/// Appends the tree as one line of flow YAML.
void reel_node_print(const reel_node *node, GString *text);

/// The length of the identifier that @p text starts with; 0 if none.
size_t reel_identifier_length(const char *text);

/// The value of `$name`, or NULL after reporting that there is no such variable, or if it is mistaken.
const reel_node *reel_variable(const reel_node *vars, const char *name, reel_pos pos, GError **error);

/// The file that a scalar names, relative to the file that it was written in.
char *reel_node_path(reel_arena *arena, const reel_node *node);
