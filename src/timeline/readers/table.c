// CSV and its relatives, one event a row. The native format is one of them.
#include <csv.h>
#include <math.h>
#include <string.h>

#include "timeline/readers/cells.h"
#include "timeline/readers/json.h"
#include "timeline/readers/rows.h"

enum { LINES_BEFORE_HEADER = 100, LONGEST_HEADER = 1 << 16 };

static const char delimiters[] = ",;\t| ";

/// Hands out one row at a time.
typedef struct splitter {
    struct csv_parser parser;
    char delimiter;
    const char *next, *end;
    const char *row_start;
    GString *text; ///< The row's cells, end to end,
    GArray *ends;  ///< and the offset at which each one ends.
    bool row_ended, misquoted;
} splitter;

static void splitter_clear(splitter *split)
{
    if (!split->text)
        return;
    csv_free(&split->parser);
    g_string_free(g_steal_pointer(&split->text), true);
    g_array_unref(split->ends);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(splitter, splitter_clear)

static void *grow_cell(void *cell, size_t size)
{
    return realloc(cell, (size_t)1 << g_bit_storage(size));
}

static void splitter_start(splitter *split, char delimiter, const char *start, const char *end)
{
    splitter_clear(split);
    *split = (splitter){.delimiter = delimiter,
                        .next = start,
                        .end = end,
                        .text = g_string_new(NULL),
                        .ends = g_array_new(false, false, sizeof(guint))};
    // Only a writer of comma or semicolon files can be relied on to escape a stray quote.
    const bool strict = delimiter == ',' || delimiter == ';';
    csv_init(&split->parser, strict ? CSV_STRICT | CSV_STRICT_FINI : CSV_STRICT_FINI);
    csv_set_delim(&split->parser, (unsigned char)delimiter);
    // libcsv grows a cell by a fixed amount, which is quadratic on a huge one.
    csv_set_realloc_func(&split->parser, grow_cell);
}

static void on_cell(void *text, size_t length, void *data)
{
    splitter *split = data;
    if (length == 0 && split->delimiter == ' ')
        return;
    g_string_append_len(split->text, text, (gssize)length);
    const guint end = (guint)split->text->len;
    g_array_append_val(split->ends, end);
}

static void on_row_end(int terminator, void *data)
{
    (void)terminator;
    ((splitter *)data)->row_ended = true;
}

static const char *next_line(const char *at)
{
    at += strcspn(at, "\r\n");
    return at + (*at != '\0');
}

/// False at the end, and at a quote out of place. Blank rows and comments are passed over.
static bool split_row(splitter *split)
{
    while (split->next < split->end && !split->misquoted) {
        split->row_start = split->next;
        const char first = split->next[strspn(split->next, " \t")];
        const bool blank = first == '\r' || first == '\n' || first == '\0';
        if (blank || (split->next[0] == '#' && g_ascii_isspace(split->next[1]))) {
            split->next = next_line(split->next);
            continue;
        }
        g_string_truncate(split->text, 0);
        g_array_set_size(split->ends, 0);
        split->row_ended = false;
        // A line at a time, so that the row's place in the text is known; only a quoted cell goes on.
        do {
            const char *line_end = next_line(split->next);
            const size_t length = (size_t)(MIN(line_end, split->end) - split->next);
            split->misquoted =
                csv_parse(&split->parser, split->next, length, on_cell, on_row_end, split) < length;
            split->next += length;
        } while (!split->row_ended && !split->misquoted && split->next < split->end);
        if (!split->row_ended && !split->misquoted)
            split->misquoted = csv_fini(&split->parser, on_cell, on_row_end, split) != 0;
        if (!split->misquoted && reel_slice_trim((reel_slice){split->text->str, split->text->len}).length > 0)
            return true;
    }
    return false;
}

/// @param number From 1. A cell that the row lacks is empty.
static reel_slice cell(const splitter *split, size_t number)
{
    if (number == 0 || number > split->ends->len)
        return (reel_slice){0};
    const guint start = number > 1 ? g_array_index(split->ends, guint, number - 2) : 0;
    const guint end = g_array_index(split->ends, guint, number - 1);
    return reel_slice_trim((reel_slice){split->text->str + start, end - start});
}

typedef struct layout {
    char delimiter;
    const char *header; ///< NULL if there is none.
    const char *body;
    size_t width; ///< How many cells a row may fill.
    reel_column columns[REEL_ROLE_COUNT];
    int roles_found;
} layout;

static bool split_one(splitter *split, const reel_input *input, char delimiter, const char *line)
{
    const size_t rest = input->size - (size_t)(line - input->source.text);
    splitter_start(split, delimiter, line, line + MIN(rest, LONGEST_HEADER));
    return split_row(split);
}

/// The layout if the splitter's row is the header, or, without @p named, the first row of data.
static layout layout_from(const reel_input *input, const splitter *split, bool named)
{
    layout table = {.delimiter = split->delimiter,
                    .header = named ? split->row_start : NULL,
                    .body = named ? split->next : split->row_start,
                    .width = named && split->delimiter != ' ' ? split->ends->len : G_MAXSIZE};
    for (size_t number = 1; number <= split->ends->len; number++) {
        reel_column column =
            reel_column_identify(input, named ? cell(split, number) : (reel_slice){0}, number);
        if (column.role != REEL_ROLE_COUNT && column.name.length)
            column.name.start =
                g_string_chunk_insert_len(input->strings, column.name.start, (gssize)column.name.length);
        reel_columns_offer(table.columns, &column);
    }
    for (int role = 0; role < REEL_NEEDED_ROLES; role++)
        table.roles_found += table.columns[role].number > 0;
    return table;
}

static bool is_numbered(const reel_input *input)
{
    return input->columns[REEL_ROLE_TIME].number && input->columns[REEL_ROLE_X].number &&
           input->columns[REEL_ROLE_Y].number;
}

/// Two values out of three will do, so that a broken first row is reported rather than taken for a title.
static bool is_data(const reel_input *input, const splitter *split)
{
    int values = 0;
    for (int role = 0; role < REEL_NEEDED_ROLES; role++) {
        const reel_slice value = cell(split, input->columns[role].number);
        values += !isnan(reel_cell_number(value)) || !isnan(reel_cell_date(value));
    }
    return values >= 2;
}

/// With columns chosen by number, the data is found first, and the row above may be a header.
static layout layout_at_data(const reel_input *input, splitter *split, const char *above)
{
    const layout bare = layout_from(input, split, false);
    if (!above || !split_one(split, input, bare.delimiter, above))
        return bare;
    const layout named = layout_from(input, split, true);
    return named.roles_found == REEL_NEEDED_ROLES ? named : bare;
}

/// The first line, and delimiter, that gives the needed columns; else the nearest miss.
static layout find_layout(const reel_input *input)
{
    g_auto(splitter) split = {0};
    layout best = {0};
    const char *line = input->source.text, *above = NULL;
    for (int count = 0; count < LINES_BEFORE_HEADER; count++) {
        line += strspn(line, "\r\n");
        // NumPy writes its header as a comment.
        const char *start = line + (is_numbered(input) ? 0 : strspn(line, "# "));
        // In a row of data, a comma may be a decimal mark among other delimiters.
        for (const char *delimiter = is_numbered(input) ? ";\t|, " : delimiters; *delimiter; delimiter++) {
            if (!split_one(&split, input, *delimiter, start) || split.row_start != start)
                continue;
            if (is_numbered(input) && is_data(input, &split))
                return layout_at_data(input, &split, above);
            const layout table = is_numbered(input) ? best : layout_from(input, &split, true);
            // A title such as "time x and y of take 2" has the right words, but no numbers below.
            if (table.roles_found == REEL_NEEDED_ROLES && *delimiter == ' ' &&
                !(split_row(&split) &&
                  !isnan(reel_cell_number(cell(&split, table.columns[REEL_ROLE_X].number)))))
                continue;
            if (table.roles_found == REEL_NEEDED_ROLES)
                return table;
            best = table.roles_found > best.roles_found ? table : best;
        }
        above = strchr("\r\n", line[strspn(line, delimiters)]) ? above : line;
        line = next_line(line);
    }
    return best;
}

static bool refuse_lists(const reel_input *input, const char *at, GError **error)
{
    return reel_fail_at(
        error, reel_input_pos(input, at),
        "a cell holds a list of positions, as in PsychoPy and mousetrap tables, which are not "
        "supported; export one trial with a row for each sample");
}

static bool refuse_layout(const reel_input *input, const layout *table, GError **error)
{
    if (reel_json_is_likely(next_line(input->source.text)))
        return reel_fail_at(error, reel_input_pos(input, input->source.text),
                            "JSON has no comments, titles or code fences; remove this line");
    const char *list = strstr(input->source.text, "\"[");
    if (list && (g_ascii_isdigit(list[2]) || list[2] == '-'))
        return refuse_lists(input, list, error);
    if (table->roles_found == 0)
        return reel_fail_at(error, reel_input_pos(input, input->source.text),
                            "%s; start the table with the line time,x,y,down, or give the columns' numbers "
                            "with " REEL_COLUMNS_OPTION ", as in time=1,x=2,y=3",
                            is_numbered(input) ? "no row has numbers in the chosen columns"
                                               : "no header names the time, x and y columns");
    const reel_role role = reel_columns_missing(input, table->columns);
    const reel_pos pos = reel_input_pos(input, table->header ? table->header : table->body);
    if (input->columns[role].name.length)
        return reel_fail_at(error, pos, "there is no column '%.*s' for %s; correct " REEL_COLUMNS_OPTION,
                            REEL_QUOTE(input->columns[role].name), reel_role_name(role));
    return reel_fail_at(error, pos,
                        "no column is named like '%s'; rename one, or choose it with " REEL_COLUMNS_OPTION
                        ", as in %s=NAME",
                        reel_role_name(role), reel_role_name(role));
}

/// A table may write 1.5 or 1,5, but the other mark then groups thousands, and 1,250 alone could be either.
typedef struct decimal_marks {
    char mark;             ///< The first one seen.
    bool certain;          ///< It was seen where it cannot group thousands.
    unsigned marked, bare; ///< A bit for each column that has numbers with a mark, and without.
    const char *first_at;
    char first[16];
} decimal_marks;

static bool could_group_thousands(reel_slice number, const char *mark)
{
    const char *digits = number.start + (*number.start == '-');
    return number.start + number.length - mark == 4 && mark > digits && mark - digits <= 3 && *digits != '0';
}

static bool check_marks(decimal_marks *marks, reel_rows *rows, const reel_row *row)
{
    for (int role = 0; role < REEL_NEEDED_ROLES; role++) {
        const reel_slice number = row->cells[role];
        if (!marks->certain && number.length) {
            const bool marked = memchr(number.start, '.', number.length) != NULL;
            *(marked ? &marks->marked : &marks->bare) |= 1U << role;
        }
        for (const char *at = number.start; number.length && at < number.start + number.length; at++) {
            if ((*at != '.' && *at != ',') || (*at == marks->mark && marks->certain) ||
                isnan(reel_cell_number(number)))
                continue;
            if (!marks->mark) {
                marks->mark = *at;
                marks->first_at = row->at;
                g_snprintf(marks->first, sizeof marks->first, "%.*s", REEL_QUOTE(number));
            }
            const bool groups = could_group_thousands(number, at);
            if (*at == marks->mark) {
                marks->certain = !groups;
            } else if (groups || !marks->certain) {
                reel_rows_reject(
                    rows, row->at,
                    "'%.*s' and the earlier '%s' use different marks, so one may group thousands; "
                    "save the table with one decimal mark and no thousands separators",
                    REEL_QUOTE(number), marks->first);
                return false;
            }
        }
    }
    return true;
}

/// The delimiter tells the mark, except a tab or a space: there, 1.250 among whole numbers is in doubt too.
static bool is_in_doubt(const decimal_marks *marks, char delimiter)
{
    if (!marks->mark || marks->certain)
        return false;
    if (delimiter == ',' || delimiter == ';')
        return marks->mark == (delimiter == ';' ? '.' : ',');
    return marks->mark == ',' || (marks->marked & marks->bare & ~(1U << REEL_ROLE_TIME));
}

static bool is_overfull(const splitter *split, size_t width)
{
    for (size_t number = split->ends->len; number > width; number--)
        if (cell(split, number).length)
            return true;
    return false;
}

/// Instruments put a row such as "ms,px,px" or "-,px,px" under the header. Returns whether this is one.
static bool read_units(const reel_row *row, reel_log *log)
{
    const reel_word time = reel_word_of(row->cells[REEL_ROLE_TIME]);
    for (size_t i = 0; i < REEL_TIME_UNIT_COUNT; i++) {
        if (reel_word_rank(&time, reel_time_units[i].spellings) &&
            isnan(reel_cell_number(row->cells[REEL_ROLE_X]))) {
            log->unit = &reel_time_units[i];
            return true;
        }
    }
    const reel_word x = reel_word_of(row->cells[REEL_ROLE_X]);
    return time.length == 0 &&
           (reel_word_rank(&x, " px pixels ") || reel_slice_equals(row->cells[REEL_ROLE_X], "-"));
}

static bool read_body(const reel_input *input, const layout *table, reel_log *log, GError **error)
{
    const reel_column *columns = table->columns;
    reel_rows rows = {.input = input,
                      .log = log,
                      .error = error,
                      .button_is_state =
                          columns[REEL_ROLE_BUTTON].number && !columns[REEL_ROLE_EVENT].number &&
                          !columns[REEL_ROLE_DOWN].number && !columns[REEL_ROLE_BUTTONS].number};
    decimal_marks marks = {0};
    g_auto(splitter) split = {0};
    splitter_start(&split, table->delimiter, table->body, input->source.text + input->size);
    for (bool first = true; !reel_rows_gave_up(&rows) && split_row(&split); first = false) {
        reel_row row = {.at = split.row_start};
        for (reel_role role = 0; role < REEL_ROLE_COUNT; role++)
            row.cells[role] = cell(&split, columns[role].number);
        if (row.cells[REEL_ROLE_X].length && *row.cells[REEL_ROLE_X].start == '[')
            return refuse_lists(input, row.at, error);
        if (first && read_units(&row, log))
            continue;
        if (is_overfull(&split, table->width))
            reel_rows_reject(&rows, row.at,
                             "this row has %u cells but the header has %zu; remove the extra ones, and write "
                             "decimals with a point",
                             split.ends->len, table->width);
        else if (check_marks(&marks, &rows, &row))
            reel_rows_add(&rows, &row);
    }
    if (split.misquoted)
        reel_rows_reject(
            &rows, split.row_start,
            "a quote in this row is out of place or never closed; put the whole cell in quotes, and "
            "double any quote inside it");
    if (!rows.broken && is_in_doubt(&marks, table->delimiter))
        reel_rows_reject(&rows, marks.first_at,
                         "the mark in '%s' may start decimals or group thousands; save the table without "
                         "thousands separators, and with '%c' for decimals",
                         marks.first, marks.mark == '.' ? ',' : '.');
    return rows.broken == 0;
}

static bool is_native(const layout *table)
{
    static const reel_role roles[] = {REEL_ROLE_TIME, REEL_ROLE_X, REEL_ROLE_Y, REEL_ROLE_DOWN};
    for (size_t i = 0; i < G_N_ELEMENTS(roles); i++) {
        reel_word word = reel_word_of(table->columns[roles[i]].name);
        reel_word_strip_suffix(&word, " px pixels s sec seconds ");
        if (!reel_slice_equals((reel_slice){word.text + 1, word.length}, reel_role_name(roles[i])))
            return false;
    }
    return true;
}

static bool table_read(const reel_input *input, reel_log *log, GError **error)
{
    layout table = find_layout(input);
    if (reel_columns_missing(input, table.columns) != REEL_ROLE_COUNT)
        return refuse_layout(input, &table, error);
    log->native = is_native(&table);
    // `down` says it all, so a column of notes called "event" or "type" is just a column of notes.
    for (reel_role role = REEL_ROLE_EVENT; log->native && role < REEL_ROLE_COUNT; role++) {
        if (role != REEL_ROLE_DOWN && table.columns[role].rank > 0)
            table.columns[role] = (reel_column){0};
        log->native = role == REEL_ROLE_DOWN || !table.columns[role].number;
    }
    log->unit = table.columns[REEL_ROLE_TIME].unit;
    g_string_append(log->summary, "table with the columns ");
    reel_columns_describe(table.columns, log->summary);
    return reel_columns_check_distinct(input, table.columns, table.header, error) &&
           read_body(input, &table, log, error);
}

static bool table_recognises(const reel_input *input)
{
    return !input->json;
}

const reel_reader reel_reader_table = {.recognises = table_recognises, .read = table_read};
