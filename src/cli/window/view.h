// What the window shows: the scene, a bar below it, and sometimes a sheet over it.
#pragma once

#include "window/card.h"

typedef struct layer {
    reel_player *player; ///< NULL while it is not shown.
    reel_preset *preset; ///< A card's, with the JSON that it came from.
    char *source;
    double time; ///< Of `frame`, if that has pixels.
    reel_frame frame;
    int x, y;
} layer;

/// It starts zeroed.
typedef struct view {
    int width, height; ///< In pixels.
    double density;    ///< Pixels for each point.
    uint32_t *pixels;  ///< Opaque, in rows of `width`.
    layer scene, sheet, bar;
    /// What has changed above the bar, and in it, since the window last cleared these.
    reel_rect damage[2];
} view;

void view_clear(view *v);
void view_resize(view *v, int width, int height, double density);

/// Sizes a player to the room above the bar.
void view_fit(const view *v, reel_player *player);

/// The caller keeps the player.
void view_set_scene(view *v, reel_player *player);

/// Moves the scene to @p time. After a failure it is blank until a call succeeds.
bool view_seek(view *v, double time, reel_error *error);

/// Brings `pixels` up to date.
void view_paint(view *v, const bar *b, const sheet *s);

/// The top of the bar, in pixels.
int view_bar_top(const view *v);

/// How far along the time bar a column of pixels is, from 0 to 1.
double view_bar_share(const view *v, double x);
