// Text -> document. Everything returned lives in the loader's arena. Where they can, these carry on after
// reporting a mistake, and give a document with a `mistaken` node in its place.
#pragma once

#include "core/field.h"

typedef struct reel_loader {
    reel_arena *arena;
    const reel_field *fields; ///< A preset's keys; merging learns from them which keys displace each other.
    GPtrArray *files;         ///< Collects the path of each file that is opened. May be NULL.
    GError **error;
} reel_loader;

/// Loads a path or a shipped name, with `extends` resolved there and in its sequence's entries.
const reel_node *reel_document_load(const reel_loader *loader, const char *name);

/// The same for a shipped name, even where a file has that name.
const reel_node *reel_document_shipped(const reel_loader *loader, const char *name);

/// The same for text; @p name labels messages, and its folder is where relative paths start.
const reel_node *reel_document_parse(const reel_loader *loader, const char *name, const char *text);

/// The text that @p document was read from, changed so that it finds the same files from @p folder, which
/// must exist. The caller frees it.
char *reel_document_moved(const reel_node *document, const char *folder, GError **error);

/// @p over laid on @p base: mappings merge, null deletes, alternatives displace, and all else replaces.
const reel_node *reel_merge(reel_arena *arena, const reel_field *fields, const reel_node *base,
                            const reel_node *over);

/// Variables replace each other whole. Either mapping may be NULL.
const reel_node *reel_vars_over(reel_arena *arena, const reel_node *base, const reel_node *over);

/// Applies "NAME=VALUE": a variable goes into @p variables, and a path changes @p document.
bool reel_override(const reel_loader *loader, const char *assignment, const reel_node **document,
                   const reel_node **variables);

/// The document with each whole `$name` replaced, except under `vars`, `sweep` and `sequence`.
const reel_node *reel_expand(reel_arena *arena, const reel_node *document, const reel_node *vars,
                             GError **error);

/// The name after the next `$` in a text, to be freed, or NULL. It moves @p rest on.
char *reel_next_mention(const char **rest);

/// The entries of a document's `sequence`, or NULL.
const reel_node *reel_sequence_of(const reel_node *document);

typedef struct reel_sweep_value {
    const char *label;
    const reel_node *vars; ///< What this value sets.
} reel_sweep_value;

typedef struct reel_sweep_axis {
    const char *name;
    size_t count;
    const reel_sweep_value *values;
} reel_sweep_axis;

typedef struct reel_sweep {
    size_t count, combinations; ///< `combinations` saturates past the limit on jobs.
    const reel_sweep_axis *axes;
    size_t work; ///< Its values, and what its formulas spent.
} reel_sweep;

extern const reel_field reel_sweep_range_fields[];

/// Whether an axis's values are labelled sets of variables.
bool reel_sweep_is_labelled(const reel_node *node);

/// Reports each variable of a sweep or a panel that nothing uses, and that is nearly the name of one in use.
void reel_check_spelling(const reel_node *document, GError **error);

/// Reads a document's `sweep`. An axis whose variable is in @p fixed keeps only that value.
/// After a mistake in one axis, `axes` is still set.
bool reel_sweep_read(reel_arena *arena, const reel_node *document, const reel_node *fixed, reel_sweep *sweep,
                     GError **error);

/// The value that one axis has in a combination. The last axis varies fastest.
const reel_sweep_value *reel_sweep_pick(const reel_sweep *sweep, size_t combination, size_t axis);

/// What the sweep sets in a combination.
const reel_node *reel_sweep_vars(reel_arena *arena, const reel_sweep *sweep, size_t combination);

/// @p vars, completed for a single render: each axis gives the value that they name, else its first, to
/// whatever they leave unset.
const reel_node *reel_sweep_complete(reel_arena *arena, const reel_sweep *sweep, const reel_node *vars,
                                     const reel_node *fixed);
