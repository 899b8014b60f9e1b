// The window and its loop. Only this knows SDL, and a build without that has a window that never opens.
#pragma once

#include "window/view.h"

/// A command's side of the window.
typedef struct window_client {
    const invocation *call;
    const char *verb; ///< For the title and for messages.
    view *view;       ///< Its scene gives the first size.
    double fps;       ///< 0 for the display's.
    void *self;       ///< Is passed to each of these.

    /// @p name is a character as it is typed, in lower case, or "space", "left", "return", "escape"...
    /// Gives false to close the window.
    bool (*key)(void *self, const char *name, bool shift);
    /// In the view's pixels, which it may be outside. It is first called before the first frame.
    void (*pointer)(void *self, double x, double y, bool down);
    /// Paints the view. Gives false to close the window.
    bool (*frame)(void *self);
} window_client;

/// Runs until the window is closed or the program is interrupted. It fails only if there can be no window.
bool window_run(const window_client *client, reel_error *error);

/// The seconds since @p lap, which is then set to now; 0 if it was 0. A stall counts as a short time, so
/// that a scene which is too slow to simulate slows down rather than falling ever further behind.
static inline double window_lap(gint64 *lap)
{
    const gint64 now = g_get_monotonic_time(), passed = *lap ? now - *lap : 0;
    *lap = now;
    return MIN((double)passed / G_USEC_PER_SEC, 0.25);
}

#define KEY_IS(name, ...) g_strv_contains((const char *const[]){__VA_ARGS__, NULL}, name)
#define HELP_KEYS "h", "?", "/", "f1"
