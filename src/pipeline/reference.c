// The reference page: texts/reference.md, with each line that starts with '@' replaced by field tables.
#include <math.h>
#include <string.h>

#include "core/number.h"
#include "pipeline/api.h"
#include "pipeline/clip.h"
#include "pipeline/texts.h"

static void append_bound(GString *page, const char *before, double bound)
{
    g_string_append(page, before);
    if (bound == floor(bound))
        reel_append_fixed(page, bound, 0);
    else
        reel_append_number(page, bound);
}

static void append_value(GString *page, const reel_field *field)
{
    if (field->choices) {
        g_autofree char *words = g_strjoinv("`, `", (char **)field->choices);
        g_string_append_printf(page, "%s`%s`", field->type == &reel_type_choices ? "`all`, or any of " : "",
                               words);
        return;
    }
    g_string_append(page, field->type->name);
    if (field->min >= field->max)
        return;
    const bool has_most = field->max < G_MAXINT;
    append_bound(page, has_most ? ", " : ", at least ", field->min);
    if (has_most)
        append_bound(page, " to ", field->max);
    if (field->type->nesting == REEL_RECORD_LIST)
        g_string_append(page, " entries");
}

static void append_rows(GString *page, const char *prefix, const reel_field *fields, bool with_nested)
{
    for (const reel_field *field = fields; field->name; field++) {
        g_string_append_printf(page, "| `%s%s`%s | ", prefix, field->name, field->shorthand ? " †" : "");
        append_value(page, field);
        if (field->initial)
            g_string_append_printf(page, " | `%s` | %s |\n", field->initial, field->doc);
        else
            g_string_append_printf(page, " | %s | %s |\n", field->required ? "required" : "", field->doc);
        if (field->fields && with_nested) {
            g_autofree char *inner = g_strconcat(prefix, field->name, ".", NULL);
            append_rows(page, inner, field->fields, true);
        }
    }
}

static void append_alternatives(GString *page, const reel_field *fields)
{
    for (const reel_field *first = fields; first->name; first++) {
        const reel_field *rival = fields;
        while (rival->alternative != first->alternative)
            rival++;
        if (!first->alternative || rival != first)
            continue;
        g_string_append_printf(page, "\nGive at most one of `%s`", first->name);
        for (rival++; rival->name; rival++) {
            if (rival->alternative == first->alternative)
                g_string_append_printf(page, ", `%s`", rival->name);
        }
        g_string_append(page, ".\n");
    }
}

static void append_table(GString *page, const reel_field *fields)
{
    g_string_append(page, "| Key | Value | Default | Meaning |\n|---|---|---|---|\n");
    // The top level's mappings have sections of their own.
    append_rows(page, "", fields, fields != reel_scene_fields);
    append_alternatives(page, fields);
}

static void append_kinds(GString *page, const reel_kind *const *kinds)
{
    for (const reel_kind *const *next = kinds; *next; next++) {
        const reel_kind *kind = *next;
        g_string_append_printf(page, "%s### `%s`\n\n%s\n", next == kinds ? "" : "\n", kind->name, kind->doc);
        if (kind->takes_whole_value)
            g_string_append_printf(page, "\nIt takes %s. %s\n", kind->fields->type->name, kind->fields->doc);
        else if (kind->fields->name)
            append_table(g_string_append_c(page, '\n'), kind->fields);
    }
}

static void append_part(GString *page, const char *name)
{
    const struct {
        const char *name;
        const reel_field *fields;
        const reel_kind *const *kinds;
    } parts[] = {
        {"top", reel_scene_fields},
        {"range", reel_sweep_range_fields},
        {"step modifiers", reel_step_modifiers},
        {"overlay modifiers", reel_overlay_modifiers},
        {"steps", .kinds = reel_full_vocabulary.steps},
        {"verbs", .kinds = reel_full_vocabulary.verbs},
        {"overlays", .kinds = reel_full_vocabulary.overlays},
    };
    size_t i = 0;
    while (i < G_N_ELEMENTS(parts) && strcmp(parts[i].name, name) != 0)
        i++;
    if (i == G_N_ELEMENTS(parts))
        append_table(page, reel_field_named(reel_scene_fields, name)->fields);
    else if (parts[i].kinds)
        append_kinds(page, parts[i].kinds);
    else
        append_table(page, parts[i].fields);
}

bool reel_write_reference(reel_writer *write, void *user, reel_error *error)
{
    g_autoptr(GString) page = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(reel_text_named("reference"), "\n", 0);
    for (char **line = lines; line[1]; line++) {
        if (**line == '@')
            append_part(page, *line + 1);
        else
            g_string_append_printf(page, "%s\n", *line);
    }
    GError *failure = NULL;
    return reel_conclude(reel_flush(page, write, user, &failure), &failure, error);
}
