#include "preset/yaml_traps.h"

#include <string.h>

#include "core/node.h"

// The stand-ins are the Unicode noncharacters from U+FDD0, which no text should hold.
static const char shielded[] = ",:[]{}";
static const char stand_in_prefix[] = "\xEF\xB7";
enum { FIRST_STAND_IN = 0x90 };

// The end of the parentheses that open at `at`, or of the stretch in which they failed to close.
static const char *scan_parentheses(const char *at, bool *closed)
{
    char last = '\0';
    for (int depth = 0; *at; at++) {
        const bool ends_line = *at == '\n' && last != ',';
        if (ends_line || *at == '"' || *at == '\'' || *at == '#')
            break;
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

char *reel_yaml_shield(const char *text)
{
    GString *copy = g_string_sized_new(strlen(text));
    for (const char *at = text; *at;) {
        bool closed = false;
        const char *end = *at == '(' ? scan_parentheses(at, &closed) : at + strcspn(at, "(");
        for (; at < end; at++) {
            const char *special = closed ? strchr(shielded, *at) : NULL;
            if (special)
                g_string_append(copy, stand_in_prefix);
            g_string_append_c(copy, (char)(special ? FIRST_STAND_IN + (special - shielded) : *at));
        }
    }
    return g_string_free(copy, false);
}

void reel_yaml_unshield(char *text)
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
}

static void report_quoted(reel_pos pos, const char *rest, size_t length, const char *cause, GError **error)
{
    const char quote = memchr(rest, '"', length) ? '\'' : '"';
    g_autofree char *quoted = g_strdup_printf("%c%.*s%c", quote, (int)length, rest, quote);
    g_autofree char *line = reel_line_with(pos, length, quoted);
    reel_report_at(error, pos, "%s; write: %s", cause, line);
}

bool reel_yaml_check_color(reel_pos pos, const char *rest, GError **error)
{
    const char *hash = rest + strspn(rest, " \t:,");
    if (*hash != '#')
        return true;
    const size_t digits = strspn(hash + 1, "0123456789abcdefABCDEF");
    const char *after = hash + 1 + digits + strspn(hash + 1 + digits, " \t");
    const char *before = hash;
    while (before > pos.source->text && (before[-1] == ' ' || before[-1] == '\t'))
        before--;
    const bool awaits_value = before > pos.source->text && strchr(":,[-", before[-1]);
    if (!awaits_value || !strchr("\r\n,]}#", *after) ||
        !(digits == 3 || digits == 4 || digits == 6 || digits == 8))
        return true;
    pos.column += (int)(hash - rest);
    report_quoted(pos, hash, digits + 1, "'#' starts a comment, so this colour needs quotes", error);
    return false;
}

static size_t value_length(const char *rest, bool in_flow)
{
    size_t length = 0;
    for (int depth = 0; !strchr("\r\n", rest[length]); length++) {
        if ((in_flow && depth == 0 && strchr(",]}", rest[length])) || g_str_has_prefix(rest + length, " # "))
            break;
        depth += (strchr("([{", rest[length]) != NULL) - (strchr(")]}", rest[length]) != NULL);
    }
    while (length > 0 && rest[length - 1] == ' ')
        length--;
    return length;
}

void reel_yaml_report_unquoted(reel_pos pos, const char *rest, bool in_flow, const char *cause,
                               GError **error)
{
    report_quoted(pos, rest, value_length(rest, in_flow), cause, error);
}

void reel_yaml_report_tag(reel_pos pos, const char *rest, bool in_flow, GError **error)
{
    if (*rest != '!' || !(reel_identifier_length(rest + 1) || rest[1] == '(')) {
        reel_yaml_report_unquoted(pos, rest, in_flow, "YAML reads '!' as a tag, and presets have none",
                                  error);
        return;
    }
    g_autofree char *line = reel_line_with(pos, 1, "not ");
    reel_report_at(error, pos, "YAML reads '!' as a tag; write: %s", line);
}

void reel_yaml_report_bare_key(reel_pos key_pos, const char *key, reel_pos brace_pos, const char *brace,
                               bool in_flow, GError **error)
{
    const char *colon = strchr(key, ':');
    const bool is_format = colon && strchr("fd%", key[strlen(key) - 1]) && strchr(".+d", colon[1]);
    if (colon && !is_format) {
        g_autofree char *spaced = g_strdup_printf("%.*s ", (int)(colon - key + 1), key);
        g_autofree char *line = reel_line_with(key_pos, (size_t)(colon - key + 1), spaced);
        reel_report_at(error, key_pos, "a key's ':' needs a space after it; write: %s", line);
    } else if (key_pos.line == brace_pos.line && g_str_has_prefix(brace + 1 + strspn(brace + 1, " "), key)) {
        reel_yaml_report_unquoted(brace_pos, brace, in_flow,
                                  "YAML reads text that starts with '{' as a mapping", error);
    } else {
        reel_report_at(error, key_pos,
                       "'%.60s' has no value; give it one, or put quotes round text that has a comma", key);
    }
}

void reel_yaml_report_syntax(reel_pos pos, const char *line, const char *problem, GError **error)
{
    const char *first = line + strspn(line, " ");
    const size_t length = strcspn(line, "\r\n");
    const char *colon = g_strstr_len(line, (gssize)length, ": ");
    const char *value = colon ? colon + strspn(colon + 1, " ") + 1 : NULL;
    const long value_column = value ? g_utf8_strlen(line, value - line) + 1 : 0;
    if (*first == '\t') {
        reel_report_at(error, pos, "YAML cannot be indented with tabs; use spaces");
    } else if (value && pos.column >= value_column && !strchr("[{\"'", *value)) {
        pos.column = (int)value_column;
        reel_yaml_report_unquoted(pos, value, false, "YAML takes a character in this value for its own",
                                  error);
    } else {
        reel_report_at(error, pos,
                       "%s; check the indentation and brackets, and put quotes round text that "
                       "holds ':', '#' or braces",
                       problem);
    }
}
