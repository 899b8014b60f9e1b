// The field tables as a JSON Schema (draft 7), for editors. It checks keys and shapes; `check` does the rest.
#include <jansson.h>
#include <math.h>

#include "pipeline/api.h"
#include "pipeline/clip.h"

/// Mappings merge under `extends`, so a key may be missing from one. Lists replace, so their entries are
/// whole.
typedef enum completeness { PARTIAL, WHOLE } completeness;

static json_t *field_schema(const reel_field *field, completeness level);

static json_t *refer(const char *definition)
{
    return json_pack("{s:s+}", "$ref", "#/definitions/", definition);
}

static json_t *either(json_t *first, json_t *second)
{
    return json_pack("{s:[o,o]}", "anyOf", first, second);
}

static json_t *one_or_list(json_t *entry)
{
    return either(json_pack("{s:s,s:O}", "type", "array", "items", entry), entry);
}

static json_t *number(double value)
{
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *with_range(json_t *schema, const reel_field *field, const char *least, const char *most)
{
    if (field->min < field->max && isfinite(field->min))
        json_object_set_new(schema, least, number(field->min));
    if (field->min < field->max && isfinite(field->max))
        json_object_set_new(schema, most, number(field->max));
    return schema;
}

static json_t *with_description(json_t *schema, const char *doc)
{
    json_object_set_new(schema, "description", json_string(doc));
    json_object_set_new(schema, "markdownDescription", json_string(doc));
    return schema;
}

static json_t *properties_of(const reel_field *fields, completeness level)
{
    json_t *properties = json_object();
    for (const reel_field *field = fields; field->name; field++)
        json_object_set_new(properties, field->name, field_schema(field, level));
    return properties;
}

// For each alternative: either it is unset, or its later rivals are.
static json_t *exclusions_of(const reel_field *fields)
{
    json_t *exclusions = json_object();
    for (const reel_field *field = fields; field->name; field++) {
        json_auto_t *rivals = json_object();
        for (const reel_field *rival = field + 1; field->alternative && rival->name; rival++) {
            if (rival->alternative == field->alternative)
                json_object_set_new(rivals, rival->name, refer("unset"));
        }
        if (json_object_size(rivals))
            json_object_set_new(exclusions, field->name,
                                json_pack("{s:{s:{s:o}},s:{s:O}}", "if", "properties", field->name,
                                          refer("unset"), "else", "properties", rivals));
    }
    return exclusions;
}

static json_t *required_of(const reel_field *fields)
{
    json_t *required = json_array();
    for (const reel_field *field = fields; field->name; field++) {
        if (field->required)
            json_array_append_new(required, json_string(field->name));
    }
    return required;
}

// Keywords about keys apply only to a mapping, so editors see them however the value is written.
static json_t *record_schema(const reel_field *fields, completeness level)
{
    return json_pack("{s:o,s:b,s:o,s:o,s:{s:s},s:o}", "properties", properties_of(fields, level),
                     "additionalProperties", false, "required",
                     level == WHOLE ? required_of(fields) : json_array(), "dependencies",
                     exclusions_of(fields), "if", "type", "object", "else",
                     fields->shorthand ? field_schema(fields, level) : refer("unset"));
}

static json_t *choice_schema(const reel_field *field)
{
    json_t *words = json_array();
    for (const char *const *choice = field->choices; *choice; choice++)
        json_array_append_new(words, json_string(*choice));
    json_t *word = json_pack("{s:o}", "enum", words);
    if (field->type != &reel_type_choices)
        return word;
    return either(json_pack("{s:s}", "const", "all"), one_or_list(either(word, refer("unset"))));
}

static json_t *flat_schema(const reel_field *field)
{
    json_t *schema = field->choices ? choice_schema(field) : json_loads(field->type->schema, 0, NULL);
    json_t *halves = json_object_get(schema, "items");
    with_range(halves ? halves : schema, field, "minimum", "maximum");
    return either(schema, refer("unset"));
}

static json_t *value_schema(const reel_field *field, completeness level)
{
    switch (field->type->nesting) {
    case REEL_RECORD:
        return record_schema(field->fields, level);
    case REEL_RECORD_LIST:
        return with_range(one_or_list(record_schema(field->fields, WHOLE)), field, "minItems", "maxItems");
    case REEL_NAMED_RECORDS:
        return json_pack("{s:o,s:{s:s},s:o}", "additionalProperties", record_schema(field->fields, level),
                         "if", "type", "object", "else", refer("unset"));
    default:
        return flat_schema(field);
    }
}

static json_t *field_schema(const reel_field *field, completeness level)
{
    json_t *schema = with_description(value_schema(field, level), field->doc);
    if (field->initial) {
        json_t *literal = json_loads(field->initial, JSON_DECODE_ANY, NULL);
        // A list of formulas is not JSON, and as a string it would not be a list.
        if (literal || *field->initial != '[')
            json_object_set_new(schema, "default", literal ? literal : json_string(field->initial));
    }
    return schema;
}

// An entry is a kind's bare name, or a mapping of exactly one kind and any modifiers.
static json_t *entry_schema(const reel_kind *const *kinds, const reel_field *modifiers)
{
    json_t *properties = modifiers ? properties_of(modifiers, WHOLE) : json_object();
    json_t *bare = json_array(), *named = json_array();
    for (; *kinds; kinds++) {
        const reel_kind *kind = *kinds;
        json_t *value =
            kind->takes_whole_value ? value_schema(kind->fields, WHOLE) : record_schema(kind->fields, WHOLE);
        json_object_set_new(properties, kind->name, with_description(value, kind->doc));
        json_array_append_new(named, json_pack("{s:[s]}", "required", kind->name));
        json_auto_t *required = required_of(kind->fields);
        if (json_array_size(required) == 0)
            json_array_append_new(bare, with_description(json_pack("{s:s}", "const", kind->name), kind->doc));
    }
    json_array_append_new(bare, refer("variable"));
    return json_pack("{s:o,s:b,s:{s:s},s:{s:o},s:{s:o}}", "properties", properties, "additionalProperties",
                     false, "if", "type", "object", "then", "oneOf", named, "else", "anyOf", bare);
}

static void define_list(json_t *definitions, const char *list, const char *entry, json_t *schema)
{
    json_object_set_new(definitions, entry, schema);
    json_object_set_new(definitions, list, one_or_list(refer(entry)));
}

static json_t *all_definitions(void)
{
    json_t *definitions =
        json_pack("{s:{s:s,s:s,s:s},s:o,s:o}", "variable", "type", "string", "pattern", "^\\$",
                  "patternErrorMessage", "This is not a value that fits here, nor a $variable.", "unset",
                  either(json_pack("{s:s}", "type", "null"), refer("variable")), "range",
                  record_schema(reel_sweep_range_fields, PARTIAL));
    const reel_vocabulary *all = &reel_full_vocabulary;
    define_list(definitions, "steps", "step", entry_schema(all->steps, reel_step_modifiers));
    define_list(definitions, "verbs", "verb", entry_schema(all->verbs, NULL));
    define_list(definitions, "overlays", "overlay", entry_schema(all->overlays, reel_overlay_modifiers));
    return definitions;
}

static int append_piece(const char *piece, size_t length, void *text)
{
    g_string_append_len(text, piece, (gssize)length);
    return 0;
}

GString *reel_schema_text(void)
{
    json_auto_t *root = json_pack("{s:s,s:s}", "$schema", "http://json-schema.org/draft-07/schema#", "title",
                                  "springreel " REEL_VERSION " preset");
    json_object_update_new(root, record_schema(reel_scene_fields, PARTIAL));
    json_object_set_new(json_object_get(root, "properties"), "$schema",
                        with_description(json_pack("{s:s}", "type", "string"), "This schema, for editors."));
    json_object_set_new(root, "definitions", all_definitions());
    GString *text = g_string_new(NULL);
    json_dump_callback(root, append_piece, text, JSON_INDENT(1) | JSON_REAL_PRECISION(15));
    return g_string_append_c(text, '\n');
}

bool reel_write_schema(reel_writer *write, void *user, reel_error *error)
{
    g_autoptr(GString) text = reel_schema_text();
    GError *failure = NULL;
    return reel_conclude(reel_flush(text, write, user, &failure), &failure, error);
}
