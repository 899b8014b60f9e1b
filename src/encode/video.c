#include "encode/video.h"

#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
#if REEL_HAS_HINTS
#include <libavutil/video_hint.h>
#endif

#include "encode/convert.h"
#include "encode/pixels.h"
#include "encode/relay.h"

enum { RELAY_DEPTH = 2, MOST_CANVASES = RELAY_DEPTH + 1 };

/// While the encoder holds one, another is brought up to date. That is far less work than copying a frame.
typedef struct canvas {
    AVFrame *picture;
    uint8_t *stale; ///< For each tile, whether it has changed since this was last converted.
} canvas;

struct reel_video {
    const char *path;
    reel_settings settings;
    AVCodecContext *codec;
    reel_converter *converter;
    AVFrame *blank; ///< What every picture is like; it has no pixels.
    canvas canvases[MOST_CANVASES], *latest;
    int64_t written;
    reel_relay *relay;
    reel_packet_sink *sink;
    void *context;
};

// Some encoders read the colour tags from their context, and others from each frame.
static void describe_pictures(reel_video *video, const reel_encoding *encoding)
{
    AVCodecContext *codec = video->codec;
    AVFrame *picture = video->blank;
    const int multiple = video->settings.even ? 2 : 1;
    const bool rgb = av_pix_fmt_desc_get(video->settings.pixels)->flags & AV_PIX_FMT_FLAG_RGB;
    picture->width = codec->width = FFALIGN(encoding->width, multiple);
    picture->height = codec->height = FFALIGN(encoding->height, multiple);
    picture->format = codec->pix_fmt = video->settings.pixels;
    picture->color_primaries = codec->color_primaries = AVCOL_PRI_BT709;
    picture->color_trc = codec->color_trc = AVCOL_TRC_IEC61966_2_1;
    picture->colorspace = codec->colorspace = rgb ? AVCOL_SPC_RGB : AVCOL_SPC_BT709;
    picture->color_range = codec->color_range = rgb ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
    picture->chroma_location = codec->chroma_sample_location =
        rgb ? AVCHROMA_LOC_UNSPECIFIED : AVCHROMA_LOC_LEFT;
    picture->sample_aspect_ratio = codec->sample_aspect_ratio = (AVRational){1, 1};
    codec->framerate = av_d2q(encoding->fps, 100000);
    codec->time_base = av_inv_q(codec->framerate);
}

static bool encode(void *context, void *frame, GError **error)
{
    reel_video *video = context;
    return reel_libav_encode(video->codec, frame, video->sink, video->context, video->path, error);
}

reel_video *reel_video_open(const reel_recipe *recipe, const reel_encoding *encoding, AVFormatContext *muxer,
                            reel_packet_sink *sink, void *context, GError **error)
{
    const AVCodec *encoder = reel_find_encoder(recipe->video);
    g_autoptr(reel_video) video = g_new(reel_video, 1);
    *video = (reel_video){.path = encoding->path, .sink = sink, .context = context};
    reel_settings *settings = &video->settings;
    recipe->choose(encoding, encoder->name, settings);

    video->blank = reel_allocated(av_frame_alloc());
    video->codec = reel_allocated(avcodec_alloc_context3(encoder));
    video->codec->thread_count = MIN(encoding->threads, REEL_MOST_CODEC_THREADS);
    video->codec->flags |= AV_CODEC_FLAG_BITEXACT;
    if (muxer && muxer->oformat->flags & AVFMT_GLOBALHEADER)
        video->codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    describe_pictures(video, encoding);

    int result = avcodec_open2(video->codec, encoder, &settings->codec);
    if (result >= 0 && muxer)
        result = av_opt_set_dict2(muxer, &settings->muxer, AV_OPT_SEARCH_CHILDREN);
    if (!reel_libav_ok(result, encoding->path, "start the encoder", error))
        return NULL;
    video->converter = reel_converter_new(settings->pixels, encoding->transparent);
    const bool needs_thread = encoding->threads > 1 && encoding->frame_count > 1;
    video->relay = reel_relay_new(needs_thread ? RELAY_DEPTH : 0, encode, reel_frame_free, video);
    return g_steal_pointer(&video);
}

void reel_video_free(reel_video *video)
{
    if (!video)
        return;
    reel_relay_free(video->relay);
    reel_converter_free(video->converter);
    avcodec_free_context(&video->codec);
    av_frame_free(&video->blank);
    for (canvas *c = video->canvases; c < video->canvases + MOST_CANVASES; c++) {
        av_frame_free(&c->picture);
        g_free(c->stale);
    }
    av_dict_free(&video->settings.codec);
    av_dict_free(&video->settings.muxer);
    g_free(video);
}

const AVCodecContext *reel_video_codec(const reel_video *video)
{
    return video->codec;
}

static size_t count_changed_runs(const reel_raster *frame)
{
    size_t count = 0;
    for (reel_area run = {0}; reel_next_changed(frame, INT_MAX, &run);)
        count++;
    return count;
}

static void attach_hints(G_GNUC_UNUSED AVFrame *picture, G_GNUC_UNUSED const reel_raster *frame)
{
#if REEL_HAS_HINTS
    AVVideoHint *hint = reel_allocated(av_video_hint_create_side_data(picture, count_changed_runs(frame)));
    hint->type = AV_VIDEO_HINT_TYPE_CHANGED;
    AVVideoRect *rect = av_video_hint_rects(hint);
    for (reel_area run = {0}; reel_next_changed(frame, INT_MAX, &run);) {
        const int right = MIN(run.right + REEL_CHROMA_REACH, picture->width);
        *rect++ = (AVVideoRect){run.left, run.top, right - run.left, run.bottom - run.top};
    }
#endif
}

static int start_canvas(const reel_video *video, canvas *c, size_t tiles)
{
    c->stale = memset(g_malloc(tiles), 1, tiles);
    c->picture = reel_allocated(av_frame_alloc());
    c->picture->format = video->blank->format;
    c->picture->width = video->blank->width;
    c->picture->height = video->blank->height;
    const int result = av_frame_copy_props(c->picture, video->blank);
    return result < 0 ? result : av_frame_get_buffer(c->picture, 0);
}

// If the encoder holds them all, the last is copied.
static int convert(reel_video *video, const reel_raster *frame)
{
    const size_t tiles = (size_t)frame->tile_columns * (size_t)frame->tile_rows;
    const uint8_t *changed = frame->changed;
    canvas *c = video->canvases, *end = c + MOST_CANVASES;
    for (const canvas *other = c; other < end && other->stale; other++) {
        uint8_t *stale = other->stale;
        for (size_t i = 0; i < tiles; i++)
            stale[i] |= changed[i];
    }
    while (c + 1 < end && c->picture && !av_frame_is_writable(c->picture))
        c++;
    video->latest = c;
    reel_raster due = *frame;
    int result = c->picture ? av_frame_make_writable(c->picture) : start_canvas(video, c, tiles);
    due.changed = c->stale;
    if (result >= 0)
        result = reel_converter_update(video->converter, &due, c->picture);
    memset(c->stale, 0, tiles);
    return result;
}

bool reel_video_write(reel_video *video, const reel_raster *frame, GError **error)
{
    const int64_t index = video->written++;
    if (!video->latest || count_changed_runs(frame) > 0) {
        if (!reel_libav_ok(convert(video, frame), video->path, "convert a frame", error))
            return false;
    } else if (video->settings.skips_still) {
        return true;
    }
    AVFrame *reference = reel_allocated(av_frame_clone(video->latest->picture));
    reference->pts = index;
    if (video->settings.hints)
        attach_hints(reference, frame);
    return reel_relay_push(video->relay, reference, error);
}

bool reel_video_finish(reel_video *video, GError **error)
{
    return reel_relay_wait(video->relay, error) && encode(video, NULL, error);
}
