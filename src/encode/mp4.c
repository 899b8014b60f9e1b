// H.264 in MP4.
#include <math.h>

#include "encode/movie.h"

enum {
    COARSEST_QUANTIZER = 38,
    MOST_CALM_THREADS = 6, // More would only wait for frames, and each holds several in memory.
};

/// x264's quickest preset, plus what earns its time when up to `motion` of the picture changes.
typedef struct tuning {
    double motion;
    const char *rate_control;
    int draft, normal;
    const char *params;
} tuning;

static const tuning tunings[] = {
    // Most of the time goes on finding that blocks have not changed. So nothing is done to whole frames (rate
    // control, lookahead, half-pixel planes, deblocking), and the few blocks that moved get a wide search.
    {0.2, "qp", 27, 23,
     "cabac=1:trellis=1:me=umh:merange=32:mvrange=128:partitions=p8x8,i8x8,i4x4:ipratio=2.5"},
    // Looking ahead now halves the file.
    {0.7, "crf", 26, 19,
     "cabac=1:deblock=0,0:aq-mode=1:aq-strength=0.5:subme=2:partitions=i8x8,i4x4:bframes=3:"
     "b-adapt=0:b-pyramid=normal:mbtree=1:rc-lookahead=6"},
    // Little can be predicted, and coding what is left takes the time.
    {INFINITY, "crf", 26, 19,
     "deblock=0,0:aq-mode=1:aq-strength=0.5:subme=1:partitions=i8x8,i4x4:bframes=2:b-adapt=0:pbratio=1.1"},
};

// With even steps, an error of one level over a whole block is too small to code, and a faded trail leaves a
// ghost for ever. Finer steps for a block's mean, and the frequencies next to it, cost little and remove it.
static void append_matrix(GString *params, int side)
{
    g_string_append_printf(params, ":cqm%d=5", side);
    for (int i = 1; i < side * side; i++)
        g_string_append(params, i / side + i % side <= side / 4 ? ",12" : ",16");
}

static void choose_x264(const reel_encoding *encoding, reel_settings *settings)
{
    AVDictionary **options = &settings->codec;
    g_autoptr(GString) params = g_string_new("8x8dct=1:psy=0:");
    // These two ask for the most from each byte, rather than for speed.
    if (encoding->quality == REEL_QUALITY_BEST || encoding->coarseness > 0) {
        av_dict_set(options, "preset", "veryfast", 0);
        av_dict_set_int(options, "crf", reel_quantizer(encoding, 26, 19, 12, COARSEST_QUANTIZER), 0);
        g_string_append(params, "subme=4:trellis=1");
    } else {
        const tuning *tuned = tunings;
        while (encoding->motion > tuned->motion)
            tuned++;
        av_dict_set(options, "preset", "ultrafast", 0);
        av_dict_set_int(options, tuned->rate_control,
                        encoding->quality == REEL_QUALITY_DRAFT ? tuned->draft : tuned->normal, 0);
        g_string_append(params, tuned->params);
        if (tuned == tunings) {
            settings->hints = true;
            av_dict_set(options, "mb_info", "1", 0);
            av_dict_set_int(options, "threads", MIN(encoding->threads, MOST_CALM_THREADS), 0);
            // A frame waits until the one before is this many rows ahead.
            g_string_append_printf(params, ":mvrange-thread=%d", MAX(encoding->height / 22, 24));
        } else if (encoding->threads > 1) {
            // These frames wait for each other more, and a spare thread fills the gaps.
            av_dict_set_int(options, "threads", MIN(encoding->threads + 1, REEL_MOST_CODEC_THREADS), 0);
        }
    }
    append_matrix(params, 4);
    append_matrix(params, 8);
    av_dict_set(options, "x264-params", params->str, 0);
}

static void choose_openh264(const reel_encoding *encoding, reel_settings *settings)
{
    const int quantizer = reel_quantizer(encoding, 26, 20, 14, COARSEST_QUANTIZER);
    av_dict_set_int(&settings->codec, "qmin", quantizer, 0);
    av_dict_set_int(&settings->codec, "qmax", quantizer, 0);
}

static void choose(const reel_encoding *encoding, const char *encoder, reel_settings *settings)
{
    settings->pixels = AV_PIX_FMT_YUV420P;
    settings->even = true;
    av_dict_set_int(&settings->codec, "g", reel_keyframe_interval(encoding), 0);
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
