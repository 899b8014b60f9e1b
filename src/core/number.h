// Numbers as text, whatever the locale.
#pragma once

#include <glib.h>

/// Appends a decimal that reads back as exactly @p value, without needless digits.
void reel_append_number(GString *text, double value);

/// Appends @p value with that many decimals, never as "-0".
void reel_append_fixed(GString *text, double value, int decimals);
