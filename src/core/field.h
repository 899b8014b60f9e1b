// Field tables: the one description of a mapping's keys. Reading, checks, "did you mean", merging, the JSON
// Schema and the reference page all walk them.
#pragma once

#include "core/color.h"
#include "core/node.h"
#include "core/template.h"

typedef struct reel_field reel_field;

/// How a type uses its field's nested `fields`.
typedef enum reel_nesting { REEL_FLAT, REEL_RECORD, REEL_RECORD_LIST, REEL_NAMED_RECORDS } reel_nesting;

typedef struct reel_type {
    const char *name;
    const char *schema; ///< JSON Schema for a flat type. `$name` and null are allowed everywhere besides.
    bool (*read)(reel_compiler *compiler, const reel_field *field, const reel_node *node, void *value);
    void (*omit)(void *value); ///< Marks the value as not given, where zero does not.
    reel_nesting nesting;
} reel_type;

/// A table ends with a zeroed row, and is read in its own order.
struct reel_field {
    const char *name;
    const reel_type *type;
    size_t offset;
    const char *doc;
    const char *initial; ///< The default, as a preset would write it.
    bool required;
    bool shorthand;  ///< Only on a table's first row: a value that is not a mapping goes to this key.
    double min, max; ///< Checked where min < max.
    int alternative; ///< Rows that share a non-zero number exclude, and displace, each other.
    const char *const *choices; ///< NULL-terminated.
    const reel_field *fields;   ///< Of a nested record,
    size_t size;                ///< and the size of each in a list.
};

/// A row for @p member of @p record, which is read by reel_type_##kind.
#define REEL_KEY(key, kind, record, member, ...)                                                  \
    {                                                                                             \
        .name = (key), .type = &reel_type_##kind, .offset = offsetof(record, member), __VA_ARGS__ \
    }
#define REEL_FIELD(kind, record, member, ...) REEL_KEY(#member, kind, record, member, __VA_ARGS__)
#define REEL_CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct reel_pair {
    reel_formula x, y;
} reel_pair;

typedef struct reel_list {
    const void *items;
    size_t count;
} reel_list;

typedef struct reel_file_name {
    const char *path; ///< NULL if not given.
    reel_pos pos;
} reel_file_name;

extern const reel_type reel_type_number, ///< double, fixed before the run; NAN if not given
    reel_type_seconds,                   ///< the same, and may end in `s` or `ms`
    reel_type_integer,                   ///< int
    reel_type_flag,                      ///< bool
    reel_type_choice,                    ///< int, an index into `choices`
    reel_type_choices,                   ///< unsigned, a bit for each choice; `all` sets them all
    reel_type_point,                     ///< reel_vec, fixed before the run; NANs if not given
    reel_type_formula,                   ///< reel_formula; a constant NAN if not given
    reel_type_delay,                     ///< the same, or a time that ends in `s` or `ms`
    reel_type_pair,                      ///< reel_pair, likewise
    reel_type_color,                     ///< reel_paint
    reel_type_curve,                     ///< const reel_curve *
    reel_type_literal,                   ///< const char *, drawn as it is
    reel_type_name,                      ///< const char *, with its braces replaced before the run
    reel_type_text,                      ///< reel_template, drawn
    reel_type_file,                      ///< reel_file_name
    reel_type_mapping,                   ///< const reel_node *, left unread
    reel_type_record,                    ///< a struct that `fields` describes
    reel_type_records;                   ///< reel_list of them

#define REEL_NUMBER_SCHEMA "{\"type\":[\"number\",\"string\",\"boolean\"]}"
#define REEL_TEXT_SCHEMA "{\"type\":[\"string\",\"number\",\"boolean\"]}"
#define REEL_PAIR_SCHEMA "{\"type\":\"array\",\"minItems\":2,\"maxItems\":2,\"items\":" REEL_NUMBER_SCHEMA "}"

static inline bool reel_formula_given(const reel_formula *formula)
{
    return formula->program || formula->constant == formula->constant;
}

/// Fills @p record from @p node, which may be NULL. It reports every mistake that it finds.
/// @param pos Where to report a missing key.
bool reel_read_record(reel_compiler *compiler, const reel_field *fields, const reel_node *node, reel_pos pos,
                      void *record);

/// Reads one row, or its default, without looking at @p map's other keys.
bool reel_read_field(reel_compiler *compiler, const reel_field *field, const reel_node *map, void *record);

/// Reads @p node as if it stood under @p key, which gives its `random` calls a place of their own.
bool reel_read_under(reel_compiler *compiler, const char *key, const reel_field *field, const reel_node *node,
                     void *value);

const reel_field *reel_field_named(const reel_field *fields, const char *name);

/// The value of @p key; failing that, of a misspelling of it. Reading that, once it is reported, finds the
/// mistakes inside it and keeps whatever refers to it from failing too.
const reel_node *reel_field_value(const reel_field *fields, const reel_node *map, const char *key);

/// Reports a key that is none of those offered to @p hint, with the corrected line if one is near.
struct reel_suggestion;
void reel_report_unknown(GError **error, const reel_node *name, const char *what,
                         struct reel_suggestion *hint);

/// A step, an overlay or a script verb. Each of those types has this as its first member.
typedef struct reel_kind {
    const char *name;
    const char *doc;
    const reel_field *fields;
    size_t args_size;
    bool takes_whole_value; ///< Its one field takes the value even when that is a mapping.
    /// Checks what the table cannot, and works out what follows from the fields. May be NULL.
    bool (*prepare)(reel_compiler *compiler, void *args, reel_pos pos);
    /// How many doubles each copy keeps between ticks. May be NULL.
    size_t (*slots)(const void *args);
} reel_kind;
