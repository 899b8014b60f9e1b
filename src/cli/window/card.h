// The window's own text and controls. Each is a small generated preset, played like any other.
#pragma once

#include "cli.h"

/// Lengths are in points, which a dense screen draws with several pixels.
enum { BAR_HEIGHT = 44, BAR_MARGIN = 14 };

typedef struct bar {
    const char *status, *hint, *short_hint;
    double duration; ///< Of the time bar; 0 for a recording light instead.
    double tick_rate;
} bar;

/// Text on a card, over the dimmed scene.
typedef struct sheet {
    const char *text; ///< NULL for no sheet.
    bool is_error;
} sheet;

/// These give a preset's JSON, for g_free. The bar shows the time at which it is played.
char *bar_preset(const bar *b, double width);
char *sheet_preset(const sheet *s, double width, double height);
