// Drawing one copy of a body.
#pragma once

#include "render/view.h"

reel_type_style reel_body_style(const reel_font *font, const reel_body *body);

/// The pose and opacity are given, so that a copy from the past can be drawn without its parents.
void reel_body_draw(const reel_view *view, const reel_actor *actor, reel_pose pose, double opacity);
