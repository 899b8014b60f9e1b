// YAML -> document, built from libyaml's events so that depth and size are checked on the way.
#include <string.h>
#include <yaml.h>

#include "core/limits.h"
#include "preset/syntax.h"
#include "preset/yaml_traps.h"

/// How much text may be read again to get past traps: all of them in a small file, and none in a huge one.
enum { MOST_REREAD_BYTES = 1 << 20 };

typedef struct reader {
    reel_arena *arena;
    const reel_source *source;
    GError **error;
    reel_traps *traps;
    const char *shielded;
    yaml_parser_t parser;
    yaml_event_t event;
    GHashTable *anchors;
    size_t nodes;
    const char *at;
    size_t at_index; ///< libyaml's marks count characters; `at` follows them through the text.
} reader;

static reel_pos pos_of(const reader *r, yaml_mark_t mark)
{
    return (reel_pos){r->source, (int)mark.line + 1, (int)mark.column + 1};
}

static const char *text_at(reader *r, yaml_mark_t mark)
{
    for (; r->at_index < mark.index && *r->at; r->at_index++)
        r->at = g_utf8_next_char(r->at);
    for (; r->at_index > mark.index; r->at_index--)
        r->at = g_utf8_prev_char(r->at);
    return r->at;
}

static void report_syntax(reader *r)
{
    const yaml_parser_t *parser = &r->parser;
    if (parser->error == YAML_READER_ERROR)
        reel_report_at(r->error,
                       reel_pos_after((reel_pos){r->source, 1, 1}, r->shielded, parser->problem_offset),
                       "%s; remove this one", parser->problem);
    else
        reel_yaml_report_syntax(r->traps, pos_of(r, parser->problem_mark),
                                parser->context ? pos_of(r, parser->context_mark) : (reel_pos){0},
                                parser->problem);
}

static bool next_event(reader *r)
{
    yaml_event_delete(&r->event);
    if (!yaml_parser_parse(&r->parser, &r->event)) {
        // After a trap, a syntax error is almost always its consequence. If not, the next reading meets it.
        if (!r->traps->newly_masked)
            report_syntax(r);
        return false;
    }
    if (r->event.type == YAML_SCALAR_EVENT || r->event.type == YAML_SEQUENCE_START_EVENT)
        reel_yaml_check_color(r->traps, pos_of(r, r->event.end_mark), text_at(r, r->event.end_mark));
    return !reel_error_is_full(*r->error);
}

// Whether a comment that starts here hides a closing bracket.
static bool hides_bracket(const char *comment)
{
    return strcspn(comment, "]}\r\n") < strcspn(comment, "\r\n");
}

static const reel_node *read_scalar(reader *r, bool in_flow)
{
    char *text = (char *)r->event.data.scalar.value;
    const yaml_scalar_style_t style = r->event.data.scalar.style;
    const reel_pos pos = pos_of(r, r->event.start_mark);
    const char *start = text_at(r, r->event.start_mark);
    if (strlen(text) != r->event.data.scalar.length) {
        reel_report_at(r->error, pos, "this text holds a NUL character; remove it");
        return reel_node_mistaken(r->arena, pos);
    }
    if (style == YAML_FOLDED_SCALAR_STYLE && !*text)
        reel_yaml_report_unquoted(r->traps, pos, start, in_flow,
                                  "YAML reads '>' as the start of a block of text");
    const bool plain = style == YAML_PLAIN_SCALAR_STYLE;
    if (plain && !reel_yaml_check_spaces(r->traps, pos, start))
        return reel_node_mistaken(r->arena, pos);
    if (plain && !*text && *start == '&')
        reel_yaml_report_unquoted(r->traps, pos, start, in_flow,
                                  "YAML reads '&' as the start of an anchor's name");
    if (plain && (!*text || strcmp(text, "~") == 0 || g_ascii_strcasecmp(text, "null") == 0))
        return reel_node_null(r->arena, pos);
    if (!reel_yaml_unshield(text)) {
        if (!*r->error)
            reel_report_at(r->error, pos, "this text holds the noncharacter U+FDD6; remove it");
        return reel_node_mistaken(r->arena, pos);
    }

    reel_node *node = reel_node_scalar(r->arena, pos, text);
    const char *rest = text_at(r, r->event.end_mark);
    rest += strspn(rest, " \t");
    node->quoted = style == YAML_SINGLE_QUOTED_SCALAR_STYLE || style == YAML_DOUBLE_QUOTED_SCALAR_STYLE;
    node->cut_short = plain && rest[0] == '#' && rest[1] && !strchr(" \t\r\n#", rest[1]);
    if (node->cut_short && in_flow && hides_bracket(rest))
        reel_yaml_report_unquoted(r->traps, pos, start, true,
                                  "' #' starts a comment, which cuts this text short");
    return node;
}

static const reel_node *read_node(reader *r, int depth, bool in_flow);

// `<<: *defaults` supplies the keys that the mapping does not write itself.
static bool merge_defaults(reader *r, const reel_node *defaults, GArray *entries, GHashTable *keys)
{
    if (defaults->kind == REEL_LIST) {
        for (size_t i = 0; i < defaults->count; i++) {
            if (!merge_defaults(r, defaults->entries[i].value, entries, keys))
                return false;
        }
        return true;
    }
    if (defaults->kind != REEL_MAP)
        return !defaults->mistaken &&
               reel_fail_at(r->error, defaults->pos, "'<<' merges mappings; give it one");
    r->nodes += defaults->count;
    for (size_t i = 0; i < defaults->count; i++) {
        if (g_hash_table_insert(keys, (char *)defaults->entries[i].key->text, NULL))
            g_array_append_val(entries, defaults->entries[i]);
    }
    return true;
}

// False for a key that is to be left out.
static bool check_key(reader *r, const reel_node *key, GHashTable *keys)
{
    if (key->mistaken)
        return false;
    if (key->kind != REEL_SCALAR)
        return reel_fail_at(r->error, key->pos, "a key must be a word; if this is text, put it in quotes");
    const reel_node *earlier = g_hash_table_lookup(keys, key->text);
    if (!earlier)
        return g_hash_table_insert(keys, (char *)key->text, (reel_node *)key);
    g_autofree char *line = reel_line_with(key->pos, 0, "");
    return reel_fail_at(r->error, key->pos,
                        "duplicate key '%.60s', first on line %d; merge the two, or remove: %s", key->text,
                        earlier->pos.line, line);
}

// `{x:1}` still gives an x, so that it is not missed as well.
static reel_entry stand_in_for(const reader *r, const reel_node *bare_key)
{
    g_autofree char *key = g_strndup(bare_key->text, strcspn(bare_key->text, ":"));
    return (reel_entry){reel_node_scalar(r->arena, bare_key->pos, key),
                        reel_node_mistaken(r->arena, bare_key->pos)};
}

static const reel_node *read_mapping(reader *r, int depth, bool in_flow)
{
    const reel_pos pos = pos_of(r, r->event.start_mark);
    const bool flows = r->event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(reel_entry));
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    const reel_node *defaults = NULL, *last_value = NULL;
    while (next_event(r)) {
        if (r->event.type == YAML_MAPPING_END_EVENT) {
            if (defaults && !merge_defaults(r, defaults, entries, keys))
                return reel_node_mistaken(r->arena, pos);
            return reel_node_collection(r->arena, REEL_MAP, pos, (reel_entry *)entries->data, entries->len);
        }
        r->nodes--; // Keys are not counted.
        reel_entry entry = {.key = read_node(r, depth + 1, flows)};
        if (!entry.key)
            return NULL;
        const char *after_key = text_at(r, r->event.end_mark);
        const bool is_bare = flows && *entry.key->text && after_key[strspn(after_key, " \t\r\n")] != ':';
        if (is_bare)
            reel_yaml_report_bare_key(r->traps, entry.key->pos, entry.key->text,
                                      last_value ? last_value->pos : pos, !last_value, in_flow);
        last_value = entry.value = next_event(r) ? read_node(r, depth + 1, flows) : NULL;
        if (!entry.value)
            return NULL;
        if (is_bare)
            entry = stand_in_for(r, entry.key);
        if (!check_key(r, entry.key, keys))
            continue;
        if (strcmp(entry.key->text, "<<") == 0)
            defaults = entry.value;
        else
            g_array_append_val(entries, entry);
    }
    return NULL;
}

static const reel_node *read_list(reader *r, int depth)
{
    const reel_pos pos = pos_of(r, r->event.start_mark);
    const bool flows = r->event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(reel_entry));
    while (next_event(r)) {
        if (r->event.type == YAML_SEQUENCE_END_EVENT)
            return reel_node_collection(r->arena, REEL_LIST, pos, (reel_entry *)entries->data, entries->len);
        const reel_entry entry = {.value = read_node(r, depth + 1, flows)};
        if (!entry.value)
            return NULL;
        g_array_append_val(entries, entry);
    }
    return NULL;
}

static const reel_node *read_alias(reader *r)
{
    const char *name = (const char *)r->event.data.alias.anchor;
    const reel_node *node = g_hash_table_lookup(r->anchors, name);
    const reel_pos pos = pos_of(r, r->event.start_mark);
    if (!node)
        reel_report_at(r->error, pos,
                       "*%.60s is not defined above, or is a cycle that holds itself; define &%.60s first",
                       name, name);
    return node ? node : reel_node_mistaken(r->arena, pos);
}

static const reel_node *read_node(reader *r, int depth, bool in_flow)
{
    const yaml_event_t *event = &r->event;
    const reel_node so_far = {.pos = pos_of(r, event->start_mark), .depth = depth, .weight = ++r->nodes};
    if (!reel_node_check_size(&so_far, r->error))
        return NULL;
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(r);

    // Scalars, lists and mappings all start with their anchor and their tag.
    g_autofree char *anchor = g_strdup((const char *)event->data.scalar.anchor);
    if (event->data.scalar.tag)
        reel_yaml_report_tag(r->traps, so_far.pos, text_at(r, event->start_mark), in_flow);
    const reel_node *node = event->type == YAML_SCALAR_EVENT           ? read_scalar(r, in_flow)
                            : event->type == YAML_SEQUENCE_START_EVENT ? read_list(r, depth)
                                                                       : read_mapping(r, depth, in_flow);
    if (!node || !reel_node_check_size(node, r->error))
        return NULL;
    if (anchor)
        g_hash_table_insert(r->anchors, g_steal_pointer(&anchor), (reel_node *)node);
    return node;
}

static const reel_node *read_stream(reader *r)
{
    const reel_node *root = reel_node_null(r->arena, (reel_pos){r->source, 1, 1});
    while (next_event(r)) {
        if (r->event.type == YAML_STREAM_END_EVENT)
            return root;
        if (r->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        const reel_pos start = pos_of(r, r->event.start_mark);
        const reel_node *document = next_event(r) ? read_node(r, 0, false) : NULL;
        if (!document)
            return NULL;
        if (document->kind == REEL_NULL)
            continue;
        if (root->kind != REEL_NULL) {
            reel_report_at(r->error, start,
                           "a second document starts here; remove the '---', or use two files");
            return root;
        }
        root = document;
    }
    return NULL;
}

static const reel_node *read_once(reel_arena *arena, reel_traps *traps)
{
    g_autofree char *shielded = reel_yaml_shield(traps);
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    reader r = {
        arena, traps->source, traps->error, traps, shielded, .anchors = anchors, .at = traps->source->text};
    yaml_parser_initialize(&r.parser);
    yaml_parser_set_input_string(&r.parser, (const unsigned char *)shielded, strlen(shielded));
    const reel_node *root = read_stream(&r);
    yaml_event_delete(&r.event);
    yaml_parser_delete(&r.parser);
    return root;
}

const reel_node *reel_yaml_parse(reel_arena *arena, const reel_source *source, GError **error)
{
    g_autofree char *masked = g_strdup(source->text);
    const size_t size = strlen(masked);
    for (size_t reread = 0; reread <= MOST_REREAD_BYTES && !reel_error_is_full(*error); reread += size) {
        reel_traps traps = {source, error, masked};
        const reel_node *root = read_once(arena, &traps);
        if (!traps.newly_masked)
            return root;
    }
    return NULL;
}
