// The page about commands, and man pages.
#include <string.h>

#include "manual.h"

static void append_flag_rows(GString *page, const command *c)
{
    bool has_heading = false;
    for (const flag *f = all_flags; f->name; f++) {
        // Those that every command takes are listed once.
        const bool is_common = command_takes(&(command){.flags = ""}, f);
        if (c ? is_common || !command_takes(c, f) : !is_common)
            continue;
        if (!has_heading)
            g_string_append(page, "\n| Flag | Meaning |\n|---|---|\n");
        has_heading = true;
        g_autoptr(GString) value = g_string_new(f->value);
        g_string_replace(value, "|", "\\|", 0);
        g_string_append(page, "| ");
        if (f->letter)
            g_string_append_printf(page, "`-%c`, ", f->letter);
        g_string_append_printf(page, "`--%s%s%s` | %s |\n", f->name, f->value ? " " : "", value->str, f->doc);
    }
}

void append_commands_page(GString *page)
{
    g_string_append(
        page,
        "# Commands\n\n"
        "`springreel COMMAND [ARGUMENTS]` renders exact animation clips from short presets. PRESET is a file "
        "or the\n"
        "name of a shipped preset; the [preset reference](reference.md) describes the format. Results go to "
        "standard\n"
        "output, and progress and messages to standard error. An output appears whole or not at all.\n\n"
        "```sh\nspringreel new bounce\nspringreel render bounce.yaml --quality draft --scale 1 -o "
        "bounce.mp4\n```\n\n"
        "`springreel --version` gives the version. Every command takes these flags:\n");
    append_flag_rows(page, NULL);
    g_string_append(page, "\n## The commands\n");
    for (const command *const *c = all_commands; *c; c++) {
        g_string_append_printf(page, "\n### `%s%s%s`\n\n%s\n", (*c)->name, *(*c)->operands ? " " : "",
                               (*c)->operands, (*c)->doc);
        append_flag_rows(page, *c);
    }
    g_string_append_printf(page,
                           "\n## Exit status\n\n| Status | Meaning |\n|---|---|\n| 0 | Done. |\n"
                           "| %d | Bad input, or a render that failed. |\n| %d | Bad usage. |\n"
                           "| %d | Interrupted. |\n",
                           EXIT_BAD_INPUT, EXIT_BAD_USAGE, EXIT_INTERRUPTED);
}

// Code becomes bold. Only ASCII is written, which every formatter reads.
static void append_roff(GString *man, const char *line, bool is_literal)
{
    bool in_code = false;
    if (*line == '.' || *line == '\'')
        g_string_append(man, "\\&");
    for (const char *at = line; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        if (letter == '`' && !is_literal) {
            in_code = !in_code;
            g_string_append(man, in_code ? "\\fB" : "\\fR");
        } else if (letter == '-' && (in_code || is_literal)) {
            g_string_append(man, "\\-");
        } else if (letter > 127 || letter == '\\' || letter == '^') {
            g_string_append(man, letter == '^' ? "\\(ha" : letter == '\\' ? "\\e" : "");
            if (letter > 127)
                g_string_append_printf(man, "\\[u%04X]", letter);
        } else {
            g_string_append_c(man, *at);
        }
    }
    g_string_append_c(man, '\n');
}

// A row's first cell is the tag and its last is the text. A field's row has its value and default between.
static void append_row(GString *man, const char *row)
{
    g_autoptr(GString) inside = g_string_new_len(row + 2, (gssize)strlen(row) - 4);
    g_auto(GStrv) cells = g_strsplit(inside->str, " | ", 0);
    const guint count = g_strv_length(cells);
    g_string_assign(inside, cells[0]);
    g_string_replace(inside, "\\|", "|", 0);
    if (count == 4)
        g_string_append_printf(inside, " (%s%s%s%s)", cells[1], *cells[2] ? "; " : "",
                               *cells[2] == '`' ? "default " : "", cells[2]);
    append_roff(g_string_append(man, ".TP\n"), inside->str, false);
    append_roff(man, cells[count - 1], false);
}

static void append_heading(GString *man, const char *line)
{
    const size_t level = strspn(line, "#");
    g_autoptr(GString) title = g_string_new(level == 1 ? "Description" : line + level + 1);
    g_string_replace(title, "`", "", 0);
    g_string_append(man, level > 2 ? ".SS " : ".SH ");
    append_roff(man, (level > 2 ? title : g_string_ascii_up(title))->str, true);
}

void append_man_page(GString *man, const char *name, int section, const char *summary, const char *markdown)
{
    g_string_append_printf(man, ".TH %s %d \"\" \"%s %s\"\n.SH NAME\n%s \\- %s\n", name, section, name,
                           reel_version(), name, summary);
    g_autoptr(GRegex) link = g_regex_new("\\[([^]\\n]+)\\]\\(\\w+\\.md\\)", 0, 0, NULL);
    g_autofree char *unlinked = g_regex_replace(link, markdown, -1, 0, "\\1", 0, NULL);
    g_auto(GStrv) lines = g_strsplit(unlinked, "\n", 0);
    bool in_example = false, after_heading = false;
    for (char **line = lines; line[1]; line++) {
        if (g_str_has_prefix(*line, "```")) {
            in_example = !in_example;
            g_string_append(man, in_example ? ".RS 4\n.EX\n" : ".EE\n.RE\n");
        } else if (in_example) {
            append_roff(man, *line, true);
        } else if (**line == '#') {
            append_heading(man, *line);
        } else if (**line == '|') {
            if (!g_str_has_prefix(line[0], "|-") && !g_str_has_prefix(line[1], "|-"))
                append_row(man, *line);
        } else if (**line) {
            append_roff(man, *line, false);
        } else if (!after_heading && *line[1] != '#' && *line[1] != '|') {
            g_string_append(man, ".PP\n");
        }
        after_heading = !in_example && **line == '#';
    }
    g_string_append_printf(man, ".SH SEE ALSO\n.BR %s (%d)\n", name, section == 1 ? 5 : 1);
}
