#include "timeline/readers/columns.h"

#include <string.h>

#include "core/suggest.h"
#include "timeline/readers/cells.h"

static const struct {
    const char *name;
    const char *headers; ///< Best first.
} roles[REEL_ROLE_COUNT] = {
    [REEL_ROLE_TIME] = {"time",
                        " clienttimestamp time timestamp t ts elapsed elapsedtime timeelapsed eventtime "
                        "clienttime recordtimestamp utc datetime epoch unixtime timestamps date "},
    [REEL_ROLE_X] = {"x", " clientx pagex x xpos posx xposition positionx xcoord xcoordinate mousex cursorx "
                          "pointerx screenx "},
    [REEL_ROLE_Y] = {"y", " clienty pagey y ypos posy yposition positiony ycoord ycoordinate mousey cursory "
                          "pointery screeny "},
    [REEL_ROLE_EVENT] = {"event", " eventtype event eventname action type state "},
    [REEL_ROLE_DOWN] = {"down",
                        " down pressed isdown ispressed mousedown mousepressed buttondown buttonpressed "
                        "buttonstate leftdown leftbutton "},
    [REEL_ROLE_BUTTONS] = {"buttons", " buttons "},
    [REEL_ROLE_BUTTON] = {"button", " button mousebutton btn click clicked "},
    [REEL_ROLE_ID] = {"id", " pointerid touchid cursor "},
};

const char *reel_role_name(reel_role role)
{
    return roles[role].name;
}

static bool same_name(reel_slice a, reel_slice b)
{
    return a.length > 0 && a.length == b.length && g_ascii_strncasecmp(a.start, b.start, a.length) == 0;
}

static bool choose_one(reel_input *input, reel_slice entry, reel_pos pos, GError **error)
{
    const char *equals = memchr(entry.start, '=', entry.length);
    const size_t before = equals ? (size_t)(equals - entry.start) : entry.length;
    const reel_slice key = reel_slice_trim((reel_slice){entry.start, before});
    const reel_slice value =
        equals ? reel_slice_trim((reel_slice){equals + 1, entry.length - before - 1}) : key;
    if (!equals || value.length == 0)
        return reel_fail_at(error, pos,
                            "'%.*s' does not choose a column; write a role and a name or number, as in "
                            "time=timestamp,x=2,y=3",
                            REEL_QUOTE(entry));

    g_autofree char *typed = g_strndup(key.start, key.length);
    reel_suggestion hint = {.typed = typed};
    for (reel_role role = 0; role < REEL_ROLE_COUNT; role++) {
        reel_suggest(&hint, roles[role].name);
        if (!same_name(key, reel_slice_of(roles[role].name)))
            continue;
        g_autofree char *text = g_strndup(value.start, value.length);
        guint64 number = 0;
        if (g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT, &number, NULL) && number == 0)
            return reel_fail_at(error, pos, "there is no column 0; count columns from 1");
        input->columns[role] =
            (reel_column_choice){.name = value,
                                 .number = number,
                                 .none = role >= (reel_role)REEL_NEEDED_ROLES && g_str_equal(text, "none")};
        return true;
    }
    return reel_fail_at(error, pos, "a column cannot have the role '%s'; %s", typed,
                        reel_suggestion_text(&hint));
}

bool reel_columns_choose(reel_input *input, const char *text, reel_pos pos, GError **error)
{
    while (*text) {
        const size_t length = strcspn(text, ",");
        if (!choose_one(input, (reel_slice){text, length}, pos, error))
            return false;
        text += length + (text[length] == ',');
    }
    return true;
}

/// Ranks a name such as "t", "Time (ms)", "timeInMsSinceStart" or "seconds".
static size_t rank_time(reel_word word, const reel_time_unit **unit)
{
    const char *headers = roles[REEL_ROLE_TIME].headers;
    reel_word_strip_suffix(&word, " sincestart utc ");
    size_t rank = reel_word_rank(&word, headers);
    for (size_t i = 0; !rank && i < REEL_TIME_UNIT_COUNT; i++) {
        reel_word stem = word;
        if (word.length > 1 && reel_word_rank(&word, reel_time_units[i].spellings)) {
            rank = strlen(headers);
        } else if (reel_word_strip_suffix(&stem, reel_time_units[i].spellings)) {
            reel_word_strip_suffix(&stem, " in ");
            rank = reel_word_rank(&stem, headers);
        }
        *unit = rank ? &reel_time_units[i] : NULL;
    }
    return rank;
}

reel_column reel_column_identify(const reel_input *input, reel_slice name, size_t number)
{
    reel_column column = {.role = REEL_ROLE_COUNT, .number = number, .name = reel_slice_trim(name)};
    reel_word word = reel_word_of(name);
    const size_t time_rank = rank_time(word, &column.unit);
    if (g_str_equal(word.text, " ts ") && column.name.length > 2) // "t (s)", not short for timestamp.
        column.unit = &reel_time_units[REEL_SECONDS];
    reel_word_strip_suffix(&word, " px pixels ");

    for (reel_role role = 0; role < REEL_ROLE_COUNT; role++) {
        const reel_column_choice *choice = &input->columns[role];
        if (choice->name.length == 0 && column.role == REEL_ROLE_COUNT) {
            column.rank = role == REEL_ROLE_TIME ? time_rank : reel_word_rank(&word, roles[role].headers);
            column.role = column.rank ? role : REEL_ROLE_COUNT;
        } else if (choice->number ? choice->number == number
                                  : !choice->none && same_name(choice->name, column.name)) {
            column.role = role;
            column.rank = 0;
            break;
        }
    }
    return column;
}

bool reel_columns_offer(reel_column columns[REEL_ROLE_COUNT], const reel_column *column)
{
    if (column->role == REEL_ROLE_COUNT)
        return false;
    reel_column *holder = &columns[column->role];
    if (holder->number && holder->rank <= column->rank) {
        // "time_s" beside "time_ms" is one clock, told twice.
        holder->repeated |= holder->rank == column->rank && holder->unit == column->unit;
        return false;
    }
    *holder = *column;
    return true;
}

reel_role reel_columns_missing(const reel_input *input, const reel_column columns[REEL_ROLE_COUNT])
{
    for (reel_role role = 0; role < REEL_ROLE_COUNT; role++) {
        const reel_column_choice *choice = &input->columns[role];
        if (!columns[role].number &&
            ((int)role < REEL_NEEDED_ROLES || (choice->name.length && !choice->none)))
            return role;
    }
    return REEL_ROLE_COUNT;
}

bool reel_columns_check_distinct(const reel_input *input, const reel_column columns[REEL_ROLE_COUNT],
                                 const char *at, GError **error)
{
    for (reel_role role = 0; role < REEL_ROLE_COUNT; role++)
        if (columns[role].repeated)
            return reel_fail_at(
                error, reel_input_pos(input, at),
                "'%.*s' appears twice; remove one, or choose by number with " REEL_COLUMNS_OPTION
                ", as in %s=%zu",
                REEL_QUOTE(columns[role].name), roles[role].name, columns[role].number);
    return true;
}

void reel_columns_describe(const reel_column columns[REEL_ROLE_COUNT], GString *text)
{
    for (reel_role role = 0; role < REEL_ROLE_COUNT; role++) {
        if (!columns[role].number)
            continue;
        g_string_append_printf(text, "%s%s=", role == REEL_ROLE_TIME ? "" : ",", roles[role].name);
        if (columns[role].name.length)
            g_string_append_printf(text, "%.*s", REEL_QUOTE(columns[role].name));
        else
            g_string_append_printf(text, "%zu", columns[role].number);
    }
}
