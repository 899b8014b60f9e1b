#include "timeline/readers/json.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

#include "timeline/readers/cells.h"

enum { MAX_WRAPPERS = 6, ITEMS_TO_RECOGNISE = 64 };

static const char *skip_space(const char *at)
{
    while (g_ascii_isspace(*at))
        at++;
    return at;
}

/// The quote that closes the string opening at @p at, or else the end of its line.
static const char *string_end(const char *at)
{
    for (at++; *at != '"' && *at != '\n' && *at; at++)
        at += *at == '\\' && at[1];
    return at;
}

static const char *word_end(const char *at)
{
    while (g_ascii_isalnum(*at) || *at == '.' || *at == '-' || *at == '+')
        at++;
    return at;
}

bool reel_json_is_likely(const char *text)
{
    text = skip_space(text);
    return *text == '{' || (*text == '[' && strchr("{[]\"", *skip_space(text + 1)));
}

/// Moves past a string, a number or a literal. A number's digits are checked if it is ever read.
static bool pass_scalar(const char **at)
{
    // Python writes the last two.
    static const char *const literals[] = {"true", "false", "null", "NaN", "Infinity"};
    const char *start = *at;
    if (*start == '"') {
        *at = string_end(start);
        return **at == '"' && *(*at)++;
    }
    const reel_slice word = {start, (size_t)(word_end(start) - start)};
    bool valid = g_ascii_isdigit(*start) || *start == '-';
    for (size_t i = 0; !valid && i < G_N_ELEMENTS(literals); i++)
        valid = reel_slice_equals(word, literals[i]);
    *at += valid ? word.length : 0;
    return valid;
}

/// Moves past one value, or stops at a mistake and returns what belongs there.
/// @param closers The brackets that are still open, in place of recursion: snapshots nest without limit.
static const char *check_value(const char **at, GString *closers)
{
    for (;;) {
        if (closers->len > 0 && closers->str[closers->len - 1] == '}') {
            if (**at != '"' || !pass_scalar(at))
                return "a key in double quotes";
            *at = skip_space(*at);
            if (**at != ':')
                return "':'";
            *at = skip_space(*at + 1);
        }
        const char first = **at;
        if (first == '{' || first == '[') {
            g_string_append_c(closers, first == '{' ? '}' : ']');
            *at = skip_space(*at + 1);
            if (**at != closers->str[closers->len - 1])
                continue;
        } else if (!pass_scalar(at)) {
            return first == '"' ? "a closing quote" : "a value";
        }
        *at = skip_space(*at);
        while (closers->len > 0 && **at == closers->str[closers->len - 1]) {
            g_string_truncate(closers, closers->len - 1);
            *at = skip_space(*at + 1);
        }
        if (closers->len == 0)
            return NULL;
        if (**at != ',')
            return closers->str[closers->len - 1] == '}' ? "',' or '}'" : "',' or ']'";
        *at = skip_space(*at + 1);
    }
}

bool reel_json_check(reel_input *input, GError **error)
{
    g_autoptr(GString) closers = g_string_new(NULL);
    for (const char *at = skip_space(input->source.text); *at; at = skip_space(at + (*at == ','))) {
        const char *start = at;
        const char *expected = check_value(&at, closers);
        if (!input->first_value.start)
            input->first_value = reel_slice_trim((reel_slice){start, (size_t)(at - start)});
        if (expected && !*at)
            return reel_fail_at(error, reel_input_pos(input, start),
                                "the file ends before this JSON value does; complete it, or remove it");
        if (expected)
            return reel_fail_at(error, reel_input_pos(input, at),
                                "expected %s in the JSON value that starts on line %d; correct it", expected,
                                reel_input_pos(input, start).line);
    }
    return true;
}

static reel_slice value_at(const char *start)
{
    if (*start == '"')
        return (reel_slice){start, (size_t)(string_end(start) + 1 - start)};
    if (*start != '{' && *start != '[')
        return (reel_slice){start, (size_t)(word_end(start) - start)};
    const char *at = start;
    size_t depth = 0;
    do {
        at += strcspn(at, "{}[]\"");
        if (*at == '"')
            at = string_end(at);
        else if (*at == '{' || *at == '[')
            depth++;
        else
            depth--;
        at++;
    } while (depth > 0);
    return (reel_slice){start, (size_t)(at - start)};
}

reel_json_cursor reel_json_top(const reel_input *input)
{
    return (reel_json_cursor){.next = input->source.text, .value = input->first_value};
}

reel_json_cursor reel_json_enter(reel_slice value)
{
    const bool container = reel_json_is(value, '{') || reel_json_is(value, '[');
    return (reel_json_cursor){.next = container ? value.start + 1 : ""};
}

bool reel_json_next(reel_json_cursor *cursor)
{
    const char *at = skip_space(cursor->next);
    if (!*at || *at == '}' || *at == ']')
        return false;
    if (at != cursor->value.start)
        cursor->value = value_at(at);
    at = skip_space(at + cursor->value.length);
    if (*at == ':') {
        cursor->key = cursor->value;
        cursor->value = value_at(skip_space(at + 1));
        at = skip_space(cursor->value.start + cursor->value.length);
    }
    cursor->next = at + (*at == ',');
    return true;
}

bool reel_json_equals(reel_slice value, const char *string)
{
    return reel_json_is(value, '"') &&
           reel_slice_equals((reel_slice){value.start + 1, value.length - 2}, string);
}

reel_slice reel_json_get(reel_slice object, const char *key)
{
    if (reel_json_is(object, '{'))
        for (reel_json_cursor member = reel_json_enter(object); reel_json_next(&member);)
            if (reel_json_equals(member.key, key))
                return member.value;
    return (reel_slice){0};
}

reel_slice reel_json_first(reel_slice array)
{
    reel_json_cursor item = reel_json_enter(array);
    return reel_json_is(array, '[') && reel_json_next(&item) ? item.value : (reel_slice){0};
}

reel_slice reel_json_text(const reel_input *input, reel_slice value)
{
    if (!reel_json_is(value, '"'))
        return reel_slice_equals(value, "null") || reel_slice_equals(value, "NaN") ? (reel_slice){0} : value;
    json_auto_t *decoded = memchr(value.start, '\\', value.length)
                               ? json_loadb(value.start, value.length, JSON_DECODE_ANY, NULL)
                               : NULL;
    if (!decoded)
        return (reel_slice){value.start + 1, value.length - 2};
    return reel_slice_of(g_string_chunk_insert_const(input->strings, json_string_value(decoded)));
}

double reel_json_number(reel_slice object, const char *key)
{
    const reel_slice value = reel_json_get(object, key);
    return reel_cell_number(reel_json_is(value, '"') ? (reel_slice){value.start + 1, value.length - 2}
                                                     : value);
}

static bool search_within(const reel_json_search *search, reel_json_cursor start, reel_slice key,
                          bool is_list, int depth)
{
    const size_t patience = search->patience ? search->patience : G_MAXSIZE;
    reel_json_cursor item = start;
    for (size_t i = 0; is_list && i < patience && reel_json_next(&item); i++)
        if (search->is_event(item.value, search->data))
            return search->read_list && search->read_list(start, key, search->data);
    item = start;
    for (size_t i = 0; depth < MAX_WRAPPERS && i < patience && reel_json_next(&item); i++)
        if (!search_within(search, reel_json_enter(item.value), item.key, reel_json_is(item.value, '['),
                           depth + 1))
            return false;
    return true;
}

bool reel_json_search_lists(const reel_input *input, const reel_json_search *search)
{
    return search_within(search, reel_json_top(input), (reel_slice){0}, true, 0);
}

bool reel_json_holds(const reel_input *input, bool (*is_event)(reel_slice item, void *data))
{
    const reel_json_search search = {.is_event = is_event, .patience = ITEMS_TO_RECOGNISE};
    return input->json && !reel_json_search_lists(input, &search);
}
