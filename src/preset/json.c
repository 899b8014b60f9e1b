// JSON -> document. jansson keeps no positions, so a cursor follows its values through the text.
#include <jansson.h>
#include <string.h>

#include "core/limits.h"
#include "preset/syntax.h"

typedef struct cursor {
    reel_arena *arena;
    const char *at;
    reel_pos pos;
} cursor;

static void advance(cursor *c, size_t bytes)
{
    c->pos = reel_pos_after(c->pos, c->at, bytes);
    c->at += bytes;
}

// Moves to the next value or key, and gives its length; a collection counts as its opening bracket.
static size_t next_token(cursor *c)
{
    advance(c, strspn(c->at, " \t\r\n,:]}"));
    if (*c->at != '"')
        return *c->at == '[' || *c->at == '{' ? 1 : strcspn(c->at, " \t\r\n,]}");
    size_t length = 1;
    while (c->at[length] && c->at[length] != '"')
        length += c->at[length] == '\\' && c->at[length + 1] ? 2 : 1;
    return length + (c->at[length] == '"');
}

static const reel_node *take_scalar(cursor *c, const char *string)
{
    const size_t length = next_token(c);
    g_autofree char *written = string ? NULL : g_strndup(c->at, length);
    reel_node *node = reel_node_scalar(c->arena, c->pos, string ? string : written);
    node->quoted = string != NULL;
    advance(c, length);
    return node;
}

static const reel_node *take_value(cursor *c, json_t *value)
{
    if (!json_is_object(value) && !json_is_array(value)) {
        const reel_node *scalar = take_scalar(c, json_string_value(value));
        return json_is_null(value) ? reel_node_null(c->arena, scalar->pos) : scalar;
    }
    next_token(c);
    const reel_pos pos = c->pos;
    advance(c, 1);
    const size_t count = json_object_size(value) + json_array_size(value);
    g_autofree reel_entry *entries = g_new0(reel_entry, count + 1);
    void *member = json_object_iter(value);
    for (size_t i = 0; i < count; i++) {
        if (member)
            entries[i].key = take_scalar(c, json_object_iter_key(member));
        entries[i].value = take_value(c, member ? json_object_iter_value(member) : json_array_get(value, i));
        member = json_object_iter_next(value, member);
    }
    return reel_node_collection(c->arena, json_is_object(value) ? REEL_MAP : REEL_LIST, pos, entries, count);
}

// Counting first keeps a file of millions of tiny values from being built at all.
static bool has_too_many_values(cursor c)
{
    size_t values = 0;
    for (size_t length = next_token(&c); *c.at && values <= REEL_MAX_NODES; length = next_token(&c)) {
        advance(&c, length);
        values += c.at[strspn(c.at, " \t\r\n")] != ':';
    }
    return values > REEL_MAX_NODES;
}

static void report_syntax(const reel_source *source, const json_error_t *problem, GError **error)
{
    const reel_pos pos = {source, problem->line, MAX(problem->column, 1)};
    // jansson stops just after the character that it did not expect.
    g_autofree char *read = g_strndup(source->text, (size_t)problem->position);
    if (json_error_code(problem) == json_error_stack_overflow)
        reel_report_at(error, pos, "this nests deeper than the limit of %d; flatten it", REEL_MAX_DEPTH);
    else if (json_error_code(problem) == json_error_null_character)
        reel_report_at(error, pos, "this text holds a NUL character; remove it");
    else if (g_str_has_suffix(problem->text, "near '/'") || g_str_has_suffix(problem->text, "near '`'"))
        reel_report_at(error, pos, "JSON has no comments or code fences; remove this one");
    else if (g_regex_match_simple(",\\s*[]}]$", read, G_REGEX_RAW, 0))
        reel_report_at(error, pos, "JSON has no comma before a closing bracket; remove it");
    else
        reel_report_at(error, pos, "%s; correct the JSON here", problem->text);
}

const reel_node *reel_json_parse(reel_arena *arena, const reel_source *source, GError **error)
{
    cursor c = {arena, source->text, {source, 1, 1}};
    if (has_too_many_values(c)) {
        reel_report_at(error, c.pos, "this is past the limit of 1,000,000 nodes; make it smaller");
        return NULL;
    }
    json_error_t problem;
    json_t *root = json_loads(source->text, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &problem);
    if (!root) {
        report_syntax(source, &problem, error);
        return NULL;
    }
    const reel_node *document = take_value(&c, root);
    json_decref(root);
    return reel_node_check_size(document, error) ? document : NULL;
}
