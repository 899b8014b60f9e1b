// ProRes 4444 in QuickTime's container.
#include "encode/movie.h"

static void choose(const reel_encoding *encoding, G_GNUC_UNUSED const char *encoder, reel_settings *settings)
{
    settings->pixels = encoding->transparent ? AV_PIX_FMT_YUVA444P10 : AV_PIX_FMT_YUV444P10;
    settings->even = true;
    av_dict_set(&settings->codec, "profile", "4", 0); // 4444
    av_dict_set(&settings->codec, "vendor", "apl0", 0);
    av_dict_set(&settings->muxer, "movflags", "+write_colr", 0);
}

// prores_aw is several times faster than prores_ks.
static const reel_recipe recipe = {
    "mov", {"prores_aw", "prores_ks"}, {"pcm_s16le"}, AV_SAMPLE_FMT_S16, choose};

const reel_format reel_format_mov = {
    .extension = "mov",
    .doc = "ProRes 4444 for video editors, with transparency.",
    .alpha = true,
    .sound = true,
    .methods = REEL_MOVIE_METHODS(&recipe),
};
