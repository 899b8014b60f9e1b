// H.264 in MP4.
#include <math.h>

#include "encode/movie.h"

static void choose_x264(const reel_encoding *encoding, reel_settings *settings)
{
    av_dict_set(&settings->codec, "preset", "veryfast", 0);
    av_dict_set_int(&settings->codec, "qp", reel_by_quality(encoding, 26, 20, 14) + 2 * encoding->coarseness,
                    0);
    av_dict_set(&settings->codec, "x264-params",
                "bframes=0:rc-lookahead=0:mbtree=0:scenecut=0:weightp=0:aq-mode=0", 0);
    settings->overlaps = true;
}

static void choose_openh264(const reel_encoding *encoding, reel_settings *settings)
{
    const int quantizer = reel_by_quality(encoding, 26, 20, 14) + 2 * encoding->coarseness;
    av_dict_set_int(&settings->codec, "qmin", quantizer, 0);
    av_dict_set_int(&settings->codec, "qmax", quantizer, 0);
}

static void choose(const reel_encoding *encoding, const char *encoder, reel_settings *settings)
{
    settings->pixels = AV_PIX_FMT_YUV420P;
    settings->even = true;
    av_dict_set(&settings->muxer, "movflags", "+faststart+write_colr", 0);
    if (g_str_equal(encoder, "libx264"))
        choose_x264(encoding, settings);
    else
        choose_openh264(encoding, settings);
}

static const reel_recipe recipe = {"mp4", {"libx264", "libopenh264"}, {"aac"}, AV_SAMPLE_FMT_FLTP, choose};

const reel_format reel_format_mp4 = {
    .extension = "mp4",
    .doc = "H.264 video that plays everywhere.",
    .sound = true,
    .shrinks = true,
    .methods = REEL_MOVIE_METHODS(&recipe),
};
