// Completion scripts for three shells. Each asks `springreel list` for the shipped names when it needs them.
#include <string.h>

#include "manual.h"

// In that table, only a preset's own line starts with a letter or a digit.
#define SHIPPED_NAMES "springreel list 2>/dev/null | grep -o \"^[a-z0-9][^ ]*\""

typedef enum offer { NOTHING, FILES, PRESETS, WORDS } offer;

// From a flag's value or a command's operands, as the help shows them.
static offer offer_for(const char *shown)
{
    if (g_str_has_prefix(shown, "PRESET"))
        return PRESETS;
    if (g_str_has_prefix(shown, "FILE") || g_str_has_prefix(shown, "DIR"))
        return FILES;
    return strchr(shown, '|') ? WORDS : NOTHING;
}

static char *words_of(const char *shown)
{
    return g_strdelimit(g_strdup(shown), "|", ' ');
}

static void append_bash_offer(GString *script, const char *shown)
{
    g_autofree char *words = words_of(shown);
    const offer wanted = offer_for(shown);
    if (wanted == PRESETS)
        g_string_append(script, "files=1; words=$(" SHIPPED_NAMES ")");
    else if (wanted == FILES)
        g_string_append(script, "files=1");
    else
        g_string_append_printf(script, "words='%s'", wanted == WORDS ? words : "");
    g_string_append(script, " ;;\n");
}

static void append_bash_command(GString *script, const command *c)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const flag *f = all_flags; f->name; f++) {
        if (!command_takes(c, f))
            continue;
        g_string_append_printf(names, " --%s", f->name);
        if (!f->value)
            continue;
        g_string_append_printf(script, "    \"%s --%s \"*", c->name, f->name);
        if (f->letter)
            g_string_append_printf(script, " | \"%s -%c \"*", c->name, f->letter);
        append_bash_offer(g_string_append(script, ") "), f->value);
    }
    g_string_append_printf(script, "    \"%s \"*\" -\"*) words='%s' ;;\n    \"%s \"*) ", c->name,
                           names->str + 1, c->name);
    append_bash_offer(script, c->operands);
}

void append_bash_completions(GString *script)
{
    g_string_append(script, "_springreel() {\n"
                            "    local word=$2 before=$3 words= files=\n"
                            "    # Bash splits --flag=value into three words.\n"
                            "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
                            "    local line=\"${COMP_WORDS[1]} $before ${word:0:1}\"\n"
                            "    ((COMP_CWORD == 1)) && line=\n"
                            "    case $line in\n"
                            "    '') words='--help --version");
    for (const command *const *c = all_commands; *c; c++)
        g_string_append_printf(script, " %s", (*c)->name);
    g_string_append(script, "' ;;\n");
    for (const command *const *c = all_commands; *c; c++)
        append_bash_command(script, *c);
    g_string_append(script, "    esac\n"
                            "    mapfile -t COMPREPLY < <(compgen ${files:+-f} -W \"$words\" -- \"$word\")\n"
                            "    [[ -z $files ]] || compopt -o filenames\n"
                            "}\n"
                            "complete -F _springreel springreel\n");
}

static void append_quoted(GString *script, const char *before, const char *text)
{
    g_autofree char *quoted = g_shell_quote(text);
    g_string_append_printf(script, "%s%s", before, quoted);
}

static char *zsh_action(const char *shown)
{
    g_autofree char *words = words_of(shown);
    const offer wanted = offer_for(shown);
    if (wanted == WORDS)
        return g_strdup_printf("(%s)", words);
    return g_strdup(wanted == PRESETS ? "_springreel_presets" : wanted == FILES ? "_files" : " ");
}

static void append_zsh_flag(GString *script, const flag *f)
{
    g_autoptr(GString) doc = g_string_new(f->doc);
    g_string_replace(doc, "]", "\\]", 0);
    g_autofree char *action = f->value ? zsh_action(f->value) : NULL;
    g_autofree char *rest = f->value ? g_strdup_printf("[%s]:%s:%s", doc->str, f->name, action)
                                     : g_strdup_printf("[%s]", doc->str);
    g_string_append_printf(script, " \\\n        '*--%s%s'", f->name, f->value ? "=" : "");
    append_quoted(script, "", rest);
    if (f->letter) {
        g_string_append_printf(script, " \\\n        '*-%c%s'", f->letter, f->value ? "+" : "");
        append_quoted(script, "", rest);
    }
}

void append_zsh_completions(GString *script)
{
    g_string_append(script,
                    "#compdef springreel\n\n"
                    "_springreel_presets() {\n"
                    "    local -a shipped=($(" SHIPPED_NAMES "))\n"
                    "    _alternative 'shipped:shipped preset:compadd -a shipped' 'files:file:_files'\n"
                    "}\n\n"
                    "if ((CURRENT == 2)); then\n"
                    "    local -a subcommands=(");
    for (const command *const *c = all_commands; *c; c++) {
        g_autofree char *entry = g_strconcat((*c)->name, ":", (*c)->doc, NULL);
        append_quoted(script, "\n        ", entry);
    }
    g_string_append(script, "\n    )\n    _describe command subcommands\n    return\nfi\n\n"
                            "shift words\n((CURRENT--))\ncase $words[1] in\n");
    for (const command *const *c = all_commands; *c; c++) {
        g_autofree char *action = zsh_action((*c)->operands);
        g_string_append_printf(script, "%s)\n    _arguments -S", (*c)->name);
        if ((*c)->most)
            g_string_append_printf(script, " '%s:argument:%s'", (*c)->most > 1 ? "*" : "", action);
        for (const flag *f = all_flags; f->name; f++) {
            if (command_takes(*c, f))
                append_zsh_flag(script, f);
        }
        g_string_append(script, "\n    ;;\n");
    }
    g_string_append(script, "esac\n");
}

static void append_fish_offer(GString *script, const char *shown)
{
    g_autofree char *words = words_of(shown);
    const offer wanted = offer_for(shown);
    g_string_append(script, wanted == FILES || wanted == PRESETS ? " -F" : " -f");
    if (wanted == PRESETS || wanted == WORDS)
        append_quoted(script, " -a ", wanted == WORDS ? words : "(" SHIPPED_NAMES ")");
    g_string_append_c(script, '\n');
}

static void append_fish_flag(GString *script, const char *start, const flag *f)
{
    g_string_append_printf(script, "%s -l %s", start, f->name);
    if (f->letter)
        g_string_append_printf(script, " -s %c", f->letter);
    append_quoted(script, " -d ", f->doc);
    if (f->value)
        append_fish_offer(g_string_append(script, " -r"), f->value);
    else
        g_string_append_c(script, '\n');
}

void append_fish_completions(GString *script)
{
    g_string_append(script, "function __springreel_is\n"
                            "    set -l words (commandline -opc)\n"
                            "    test \"$words[2]\" = \"$argv[1]\"\n"
                            "end\n\n");
    for (const command *const *c = all_commands; *c; c++) {
        g_string_append_printf(script, "complete -c springreel -n __springreel_is -f -a %s", (*c)->name);
        append_quoted(script, " -d ", (*c)->doc);
        g_autofree char *start =
            g_strdup_printf("complete -c springreel -n '__springreel_is %s'", (*c)->name);
        g_string_append_printf(script, "\n%s", start);
        append_fish_offer(script, (*c)->operands);
        for (const flag *f = all_flags; f->name; f++) {
            if (command_takes(*c, f))
                append_fish_flag(script, start, f);
        }
    }
}
