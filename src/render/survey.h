// What encoders want to know in advance, learnt from pictures without painting them.
#pragma once

#include "render/picture.h"

typedef struct reel_survey reel_survey;

reel_survey *reel_survey_new(int width, int height);
void reel_survey_free(reel_survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_survey, reel_survey_free)

/// Takes in one frame, and gives whether it has an opaque colour that no earlier one had.
/// @param follows Whether it is the frame after the last one given.
/// @param trail_frames For how many frames a tile goes on changing after something left it.
bool reel_survey_add(reel_survey *survey, const reel_picture *picture, bool follows, int trail_frames);

/// The mean share of tiles that change in a frame.
double reel_survey_motion(const reel_survey *survey);

/// The opaque colours, as uint32_t, those that were seen the most first.
GArray *reel_survey_colors(const reel_survey *survey);
