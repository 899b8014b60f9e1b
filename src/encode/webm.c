// VP9 in WebM.
#include "encode/movie.h"

static void choose(const reel_encoding *encoding, G_GNUC_UNUSED const char *encoder, reel_settings *settings)
{
    settings->pixels = encoding->transparent ? AV_PIX_FMT_YUVA420P : AV_PIX_FMT_YUV420P;
    AVDictionary **options = &settings->codec;
    av_dict_set(options, "b", "0", 0);
    av_dict_set_int(options, "crf", reel_quantizer(encoding, 28, 15, 8, 52), 0);
    av_dict_set(options, "deadline", "realtime", 0);
    av_dict_set_int(options, "cpu-used", reel_by_quality(encoding, 8, 6, 5), 0);
    av_dict_set(options, "tune-content", "screen", 0); // Without it, faded trails leave a ghost.
    av_dict_set(options, "lag-in-frames", "0", 0);
    av_dict_set(options, "row-mt", "1", 0);
    av_dict_set_int(options, "g", reel_keyframe_interval(encoding), 0);
}

static const reel_recipe recipe = {"webm", {"libvpx-vp9"}, {"libopus"}, AV_SAMPLE_FMT_FLT, choose};

const reel_format reel_format_webm = {
    .extension = "webm",
    .doc = "VP9 video for the web, with transparency.",
    .alpha = true,
    .sound = true,
    .shrinks = true,
    .methods = REEL_MOVIE_METHODS(&recipe),
};
