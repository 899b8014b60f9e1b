// Which column of a table, or key of an object, plays which role.
#pragma once

#include "timeline/readers/reader.h"

/// How every message names the overrides.
#define REEL_COLUMNS_OPTION "--columns (pointer.columns in a preset)"
#define REEL_TIME_UNIT_OPTION "--time-unit (pointer.time_unit in a preset)"

const char *reel_role_name(reel_role role);

/// Reads "time=client timestamp,x=3" into the input's choices, which then point into @p text.
bool reel_columns_choose(reel_input *input, const char *text, reel_pos pos, GError **error);

typedef struct reel_column {
    reel_role role; ///< REEL_ROLE_COUNT if it has none.
    size_t rank;    ///< Among columns of one role the lowest wins. 0 is the user's choice.
    size_t number;  ///< From 1; 0 stands for no column.
    reel_slice name;
    const reel_time_unit *unit; ///< If the name gives it.
    bool repeated;              ///< Another column has as good a claim.
} reel_column;

reel_column reel_column_identify(const reel_input *input, reel_slice name, size_t number);

/// Gives @p column its role in @p columns, unless a better one has it.
bool reel_columns_offer(reel_column columns[REEL_ROLE_COUNT], const reel_column *column);

/// The first role that is needed, or that the user named, and has no column; else REEL_ROLE_COUNT.
reel_role reel_columns_missing(const reel_input *input, const reel_column columns[REEL_ROLE_COUNT]);

/// Refuses two columns that claim one role equally.
bool reel_columns_check_distinct(const reel_input *input, const reel_column columns[REEL_ROLE_COUNT],
                                 const char *at, GError **error);

/// Appends the choice in the notation of the override.
void reel_columns_describe(const reel_column columns[REEL_ROLE_COUNT], GString *text);
