// What `generate` writes from the tables of commands and flags.
#pragma once

#include "cli.h"

/// As Markdown.
void append_commands_page(GString *page);

/// Turns one of the manual's pages, which use only a little of Markdown, into a man page.
void append_man_page(GString *man, const char *name, int section, const char *summary, const char *markdown);

void append_bash_completions(GString *script);
void append_zsh_completions(GString *script);
void append_fish_completions(GString *script);
