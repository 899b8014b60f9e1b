#include "preset/yaml_traps.h"

#include <string.h>

#include "core/node.h"

// The stand-ins are the Unicode noncharacters from U+FDD0, which no text should hold. The last is for a
// masked character, whose mark is a byte that UTF-8 never uses.
static const char shielded[] = ",:[]{}\xFF";
static const char stand_in_prefix[] = "\xEF\xB7";
static const char mask_mark = '\xFF';
enum { FIRST_STAND_IN = 0x90 };

// A quoted word, as in motion(type: "spring"). Any other quote may be YAML's own.
static size_t quoted_word_length(const char *at)
{
    const size_t length = strspn(at + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-.");
    return length && at[length + 1] == *at ? length + 2 : 0;
}

// The end of the parentheses that open at `at`, or of the stretch in which they failed to close.
static const char *scan_parentheses(const char *at, bool *closed)
{
    char last = '\0';
    for (int depth = 0; *at; at++) {
        const bool is_quote = *at == '"' || *at == '\'';
        if ((*at == '\n' && last != ',') || *at == '#' || (is_quote && !quoted_word_length(at)))
            break;
        at += is_quote ? quoted_word_length(at) - 1 : 0;
        depth += (*at == '(') - (*at == ')');
        if (depth == 0) {
            *closed = true;
            break;
        }
        if (!g_ascii_isspace(*at))
            last = *at;
    }
    return at;
}

char *reel_yaml_shield(const reel_traps *traps)
{
    GString *copy = g_string_sized_new(strlen(traps->masked));
    for (const char *at = traps->masked; *at;) {
        bool closed = false;
        const char *end = *at == '(' ? scan_parentheses(at, &closed) : at + strcspn(at, "(");
        for (; at < end; at++) {
            const char *special = closed || *at == mask_mark ? strchr(shielded, *at) : NULL;
            if (special)
                g_string_append(copy, stand_in_prefix);
            g_string_append_c(copy, (char)(special ? FIRST_STAND_IN + (special - shielded) : *at));
        }
    }
    return g_string_free(copy, false);
}

bool reel_yaml_unshield(char *text)
{
    char *to = text;
    for (const char *at = text; *at; at++) {
        const bool has_prefix = at[0] == stand_in_prefix[0] && at[1] == stand_in_prefix[1];
        const size_t index = has_prefix ? (size_t)(unsigned char)at[2] - FIRST_STAND_IN : SIZE_MAX;
        if (index < sizeof shielded - 1) {
            *to++ = shielded[index];
            at += 2;
        } else {
            *to++ = *at;
        }
    }
    *to = '\0';
    return !strchr(text, mask_mark);
}

static char *masked_copy_of(const reel_traps *traps, const char *rest)
{
    return traps->masked + (rest - traps->source->text);
}

// False if it was masked, and so reported, before.
static bool mask(reel_traps *traps, const char *rest, size_t length)
{
    const size_t before = traps->newly_masked;
    for (char *at = masked_copy_of(traps, rest); length-- > 0; at++) {
        if (g_ascii_ispunct(*at)) {
            *at = mask_mark;
            traps->newly_masked++;
        }
    }
    return traps->newly_masked > before;
}

static void report_quoted(reel_traps *traps, reel_pos pos, const char *rest, size_t length, const char *cause)
{
    mask(traps, rest, length);
    g_autofree char *line = reel_line_quoting(pos, length);
    reel_report_at(traps->error, pos, "%s; write: %s", cause, line);
}

static void report_replaced(reel_traps *traps, reel_pos pos, size_t length, const char *replacement,
                            const char *cause)
{
    g_autofree char *line = reel_line_with(pos, length, replacement);
    reel_report_at(traps->error, pos, "%s; write: %s", cause, line);
}

void reel_yaml_check_color(reel_traps *traps, reel_pos pos, const char *rest)
{
    const char *hash = rest + strspn(rest, " \t:,");
    if (*masked_copy_of(traps, hash) != '#')
        return;
    const size_t digits = strspn(hash + 1, "0123456789abcdefABCDEF");
    const char *after = hash + 1 + digits + strspn(hash + 1 + digits, " \t");
    const char *before = hash;
    while (before > pos.source->text && (before[-1] == ' ' || before[-1] == '\t'))
        before--;
    const bool awaits_value = before > pos.source->text && strchr(":,[-", before[-1]);
    if (awaits_value && strchr("\r\n,]}#", *after) &&
        (digits == 3 || digits == 4 || digits == 6 || digits == 8))
        report_quoted(traps, reel_pos_after(pos, rest, (size_t)(hash - rest)), hash, digits + 1,
                      "'#' starts a comment, so this colour needs quotes");
}

void reel_yaml_report_unquoted(reel_traps *traps, reel_pos pos, const char *rest, bool in_flow,
                               const char *cause)
{
    report_quoted(traps, pos, rest, reel_value_length(rest, in_flow), cause);
}

void reel_yaml_report_tag(reel_traps *traps, reel_pos pos, const char *rest, bool in_flow)
{
    if (*rest != '!' || !(reel_identifier_length(rest + 1) || rest[1] == '(')) {
        reel_yaml_report_unquoted(traps, pos, rest, in_flow,
                                  "YAML reads '!' as a tag, and presets have none");
        return;
    }
    mask(traps, rest, reel_value_length(rest, in_flow));
    report_replaced(traps, pos, 1, "not ", "YAML reads '!' as a tag");
}

// A value in braces, with the pieces after it that are not keys.
static size_t text_length(const char *text)
{
    size_t length = reel_value_length(text, true);
    while (text[length] == ',') {
        const size_t piece = reel_value_length(text + length + 1, true);
        if (g_strstr_len(text + length + 1, (gssize)piece, ": "))
            break;
        length += 1 + piece;
    }
    return length;
}

void reel_yaml_report_bare_key(reel_traps *traps, reel_pos pos, const char *key, reel_pos before,
                               bool is_first, bool in_flow)
{
    const char *colon = strchr(key, ':'), *rest = reel_text_at(pos), *earlier = reel_text_at(before);
    const bool is_format = colon && strchr("fd%", key[strlen(key) - 1]) && strchr(".+d", colon[1]);
    const bool same_line = rest && earlier && pos.line == before.line;
    if (same_line && memchr(masked_copy_of(traps, earlier), mask_mark, (size_t)MAX(rest - earlier, 0)) &&
        traps->newly_masked)
        return;
    if (colon && !is_format) {
        g_autofree char *spaced = g_strdup_printf("%.*s ", (int)(colon - key + 1), key);
        report_replaced(traps, pos, (size_t)(colon - key + 1), spaced, "a key's ':' needs a space after it");
    } else if (same_line && is_first && *earlier == '{') {
        reel_yaml_report_unquoted(traps, before, earlier, in_flow,
                                  "YAML reads text that starts with '{' as a mapping");
    } else if (same_line && !is_first && !strchr("[{\"'", *earlier)) {
        g_autofree char *cause = g_strdup_printf(
            "'%.60s' has no value; give it one, or, if the comma before it is part of a text", key);
        const size_t length = text_length(earlier);
        g_autofree char *line = reel_line_quoting(before, length);
        mask(traps, earlier, length);
        reel_report_at(traps->error, pos, "%s, write: %s", cause, line);
    } else {
        reel_report_at(traps->error, pos, "'%.60s' has no value; give it one, or remove it", key);
    }
}

// `${name}`, as a shell has it.
static bool report_braced_variable(reel_traps *traps, reel_pos pos, const char *rest)
{
    const size_t length =
        pos.column > 1 && *rest == '{' && rest[-1] == '$' ? reel_identifier_length(rest + 1) : 0;
    if (!length || rest[length + 1] != '}' || !mask(traps, rest, length + 2))
        return false;
    g_autofree char *name = g_strndup(rest + 1, length);
    report_replaced(traps, pos, length + 2, name, "a variable takes no braces");
    return true;
}

// The plain value on a line of block YAML, if libyaml stumbled inside it.
static bool report_plain_value(reel_traps *traps, reel_pos pos, const char *line)
{
    const char *colon = g_strstr_len(line, (gssize)strcspn(line, "\r\n"), ": ");
    const char *value = colon ? colon + strspn(colon + 1, " ") + 1 : line;
    const reel_pos start = reel_pos_after((reel_pos){pos.source, pos.line, 1}, line, (size_t)(value - line));
    const size_t length = reel_value_length(value, false);
    if (!colon || memchr(line, '{', (size_t)(colon - line)) || pos.column < start.column ||
        strchr("{\"'", *value) || !mask(traps, value, length))
        return false;
    if (g_strstr_len(value, (gssize)length, " ? "))
        reel_report_at(
            traps->error, start,
            "YAML takes this ': ' for its own; write if(a, b, c) for a ? b : c, and put text in quotes");
    else
        report_quoted(traps, start, value, length, "YAML takes a character in this value for its own");
    return true;
}

bool reel_yaml_check_spaces(reel_traps *traps, reel_pos pos, const char *rest)
{
    const size_t key = reel_identifier_length(rest);
    const size_t before = key && rest[key] == ':' ? key + 1 : *rest == '-';
    if (!g_str_has_prefix(rest + before, "\u00A0"))
        return true;
    // After a key, it is part of a text.
    const char *line = reel_text_at((reel_pos){pos.source, pos.line, 1});
    if (!line || strspn(line, " -") < (size_t)pos.column - 1)
        return true;
    pos.column += (int)before;
    return reel_refuse_at(
        traps->error, pos,
        "this is a no-break space, which YAML reads as a letter; replace each with a plain space");
}

void reel_yaml_report_syntax(reel_traps *traps, reel_pos pos, reel_pos opened, const char *problem)
{
    const char *line = reel_text_at((reel_pos){pos.source, pos.line, 1}), *rest = reel_text_at(pos);
    const char *opener = reel_text_at(opened);
    const bool is_enclosed = opener && *opener && strchr("[{\"'", *opener);
    if (rest && *rest == '\t')
        reel_report_at(traps->error, pos, "YAML cannot be indented with tabs; use spaces");
    else if (rest && g_str_has_prefix(rest, "```"))
        reel_report_at(traps->error, pos, "this is a Markdown code fence; remove the line");
    else if (rest && report_braced_variable(traps, pos, rest))
        return;
    else if (opener && *opener == '!')
        reel_yaml_report_tag(traps, opened, opener, rest && strchr(",]}", *rest));
    else if (is_enclosed && (!rest || !*rest || opened.line < pos.line))
        reel_report_at(traps->error, opened,
                       "this %c is still open on line %d; close it, or add a missing comma", *opener,
                       pos.line);
    else if (is_enclosed || !line || !report_plain_value(traps, pos, line))
        reel_report_at(traps->error, pos,
                       "%s; check the indentation and brackets, and put quotes round text that "
                       "holds ':', '#' or braces",
                       problem);
}
