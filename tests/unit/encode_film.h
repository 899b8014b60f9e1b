// For the encoder tests: synthetic clips go in, and FFmpeg's decoders bring them back.
#pragma once

#include <ftw.h>
#include <glib/gstdio.h>
#include <libswscale/swscale.h>
#include <math.h>

#include "encode/libav.h"
#include "encode/pixels.h"

#define WHITE 0xFFFFFFFFU
#define PINK 0xFFFF6699U

/// Gives one premultiplied pixel.
typedef uint32_t painter(int x, int y, int frame);

typedef struct film {
    reel_raster raster;
    uint32_t *pixels;
    uint8_t *changed;
} film;

static inline film film_new(int width, int height)
{
    const int columns = (width + REEL_TILE - 1) / REEL_TILE, rows = (height + REEL_TILE - 1) / REEL_TILE;
    uint32_t *pixels = g_new0(uint32_t, (size_t)columns * rows * REEL_TILE * REEL_TILE);
    uint8_t *changed = g_malloc((size_t)columns * rows);
    return (film){{width, height, columns * REEL_TILE, pixels, columns, rows, changed}, pixels, changed};
}

static inline void film_clear(film *f)
{
    g_free(f->pixels);
    g_free(f->changed);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(film, film_clear)

/// Marks exactly the tiles that differ, or all of them in frame 0.
static inline const reel_raster *film_paint(film *f, painter *paint, int frame)
{
    memset(f->changed, frame == 0, (size_t)f->raster.tile_columns * f->raster.tile_rows);
    for (int y = 0; y < f->raster.height; y++) {
        for (int x = 0; x < f->raster.width; x++) {
            uint32_t *pixel = &f->pixels[y * f->raster.stride + x];
            const uint32_t color = paint(x, y, frame);
            f->changed[y / REEL_TILE * f->raster.tile_columns + x / REEL_TILE] |= color != *pixel;
            *pixel = color;
        }
    }
    return &f->raster;
}

static inline uint32_t mix(uint32_t from, uint32_t to, double share)
{
    uint32_t mixed = 0;
    for (int shift = 0; shift < 32; shift += 8)
        mixed |= (uint32_t)lround((from >> shift & 255) * (1 - share) + (to >> shift & 255) * share) << shift;
    return mixed;
}

/// The largest difference in any channel.
static inline int color_gap(uint32_t a, uint32_t b)
{
    int gap = 0;
    for (int shift = 0; shift < 32; shift += 8)
        gap = MAX(gap, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
    return gap;
}

/// A ball of radius 14 that moves right by 4 pixels a frame, with a trail that fades by 0.3 a frame.
static inline uint32_t ball_over(uint32_t background, int x, int y, int frame)
{
    uint32_t color = background;
    for (int age = MIN(frame, 17); age >= 0 && abs(y - 32) < 22; age--) {
        const int then = frame - age, across = x - 20 - 4 * then;
        const double cover = abs(across) > 14 ? 0 : 14.5 - hypot(across, y - 32 - 6 * sin(then * 0.3));
        if (cover > 0)
            color = mix(color, mix(background, PINK, pow(0.7, age)), MIN(cover, 1));
    }
    return color;
}

static inline uint32_t ball_on_white(int x, int y, int frame)
{
    return ball_over(WHITE, x, y, frame);
}

static inline const reel_format *format_named(const char *extension)
{
    const reel_format *const *format = reel_formats;
    while (!g_str_equal((*format)->extension, extension))
        format++;
    return *format;
}

static inline int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                               G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

static inline void remove_folder(void *slot)
{
    g_autofree char *folder = g_steal_pointer((char **)slot);
    g_assert_cmpint(nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS), ==, 0);
}

/// A path in a folder that lasts as long as the current test.
static inline const char *scratch(const char *name)
{
    static char *folder;
    if (!folder) {
        folder = g_dir_make_tmp("springreel-XXXXXX", NULL);
        g_test_queue_destroy(remove_folder, &folder);
    }
    char *path = g_build_filename(folder, name, NULL);
    g_test_queue_free(path);
    return path;
}

static inline reel_encoding plan(const char *name, int width, int height, int frame_count)
{
    static const uint32_t colors[] = {WHITE, PINK};
    return (reel_encoding){.path = scratch(name),
                           .width = width,
                           .height = height,
                           .fps = 50,
                           .frame_count = frame_count,
                           .loops = true,
                           .motion = 0.1,
                           .colors = colors,
                           .color_count = G_N_ELEMENTS(colors),
                           .threads = 2};
}

/// Everything but the commit. Every eighth frame is a sample.
static inline reel_encoder *try_to_finish(const reel_encoding *encoding, painter *paint, int64_t *size,
                                          GError **error)
{
    const reel_format *format =
        format_named(g_str_has_suffix(encoding->path, "/") ? "/" : strrchr(encoding->path, '.') + 1);
    g_autoptr(reel_encoder) encoder = reel_encoder_open(format, encoding, error);
    if (!encoder)
        return NULL;
    g_auto(film) f = film_new(encoding->width, encoding->height);
    for (int i = 0; format->sampled && i < encoding->frame_count; i += 8)
        reel_encoder_sample(encoder, film_paint(&f, paint, i));
    for (int i = 0; i < encoding->frame_count; i++) {
        if (!reel_encoder_write(encoder, film_paint(&f, paint, i), error))
            return NULL;
    }
    return reel_encoder_finish(encoder, size, error) ? g_steal_pointer(&encoder) : NULL;
}

/// Returns the size.
static inline int64_t encode(const reel_encoding *encoding, painter *paint)
{
    g_autoptr(GError) error = NULL;
    int64_t size = 0;
    g_autoptr(reel_encoder) encoder = try_to_finish(encoding, paint, &size, &error);
    g_assert_no_error(error);
    reel_encoder_commit(encoder, &error);
    g_assert_no_error(error);
    return size;
}

static inline GBytes *contents_of(const char *path)
{
    char *text = NULL;
    size_t size = 0;
    g_assert_true(g_file_get_contents(path, &text, &size, NULL));
    return g_bytes_new_take(text, size);
}

/// One stream of a file, decoded whole.
typedef struct playback {
    AVFormatContext *demuxer;
    const AVStream *stream;
    GPtrArray *frames;
    double end; ///< Seconds, at the end of the last packet.
} playback;

static inline void playback_clear(playback *played)
{
    g_ptr_array_unref(played->frames);
    avformat_close_input(&played->demuxer);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(playback, playback_clear)

static inline playback play_stream(const char *path, enum AVMediaType type)
{
    playback played = {.frames = g_ptr_array_new_with_free_func(reel_frame_free)};
    g_autofree char *url = g_strconcat("file:", path, NULL);
    g_assert_cmpint(avformat_open_input(&played.demuxer, url, NULL, NULL), ==, 0);
    g_assert_cmpint(avformat_find_stream_info(played.demuxer, NULL), >=, 0);
    const AVCodec *codec = NULL;
    const int index = av_find_best_stream(played.demuxer, type, -1, -1, &codec, 0);
    g_assert_cmpint(index, >=, 0);
    played.stream = played.demuxer->streams[index];
    // The built-in VP9 decoder drops alpha.
    AVCodecContext *decoder = avcodec_alloc_context3(
        codec->id == AV_CODEC_ID_VP9 ? avcodec_find_decoder_by_name("libvpx-vp9") : codec);
    avcodec_parameters_to_context(decoder, played.stream->codecpar);
    decoder->pkt_timebase = played.stream->time_base;
    g_assert_cmpint(avcodec_open2(decoder, NULL, NULL), ==, 0);

    g_autoptr(AVFrame) frame = av_frame_alloc();
    for (bool more = true; more;) {
        g_autoptr(AVPacket) packet = av_packet_alloc();
        more = av_read_frame(played.demuxer, packet) >= 0;
        if (more && packet->stream_index != index)
            continue;
        if (more)
            played.end =
                MAX(played.end, (double)(packet->pts + packet->duration) * av_q2d(played.stream->time_base));
        g_assert_cmpint(avcodec_send_packet(decoder, more ? packet : NULL), ==, 0);
        while (avcodec_receive_frame(decoder, frame) == 0) {
            // A decoder may go on drawing in the same buffer.
            g_assert_cmpint(av_frame_make_writable(frame), ==, 0);
            g_ptr_array_add(played.frames, av_frame_clone(frame));
        }
    }
    avcodec_free_context(&decoder);
    return played;
}

static inline playback play(const char *path)
{
    return play_stream(path, AVMEDIA_TYPE_VIDEO);
}

static inline const AVFrame *frame_of(const playback *played, int index)
{
    g_assert_cmpint(index, <, played->frames->len);
    return g_ptr_array_index(played->frames, index);
}

static inline double time_of(const playback *played, int index)
{
    return (double)frame_of(played, index)->best_effort_timestamp * av_q2d(played->stream->time_base);
}

/// Straight 0xAARRGGBB in rows of the frame's width, for g_free. YUV is read as limited-range BT.709.
static inline uint32_t *pixels_of(const playback *played, int index)
{
    const AVFrame *frame = frame_of(played, index);
    struct SwsContext *scaler = sws_getContext(
        frame->width, frame->height, frame->format, frame->width, frame->height, AV_PIX_FMT_RGB32,
        SWS_BICUBIC | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT, NULL, NULL, NULL);
    const int *matrix = sws_getCoefficients(SWS_CS_ITU709);
    sws_setColorspaceDetails(scaler, matrix, 0, matrix, 1, 0, 1 << 16, 1 << 16);
    uint32_t *pixels = g_new0(uint32_t, (size_t)frame->width * frame->height + 64);
    sws_scale(scaler, (const uint8_t *const *)frame->data, frame->linesize, 0, frame->height,
              (uint8_t *[4]){(uint8_t *)pixels}, (int[4]){frame->width * 4});
    sws_freeContext(scaler);
    return pixels;
}

static inline uint32_t pixel_of(const playback *played, int index, int x, int y)
{
    g_autofree uint32_t *pixels = pixels_of(played, index);
    return pixels[y * frame_of(played, index)->width + x];
}

/// The worst error in decoded frame @p index, against what @p paint gives for @p frame.
static inline int worst_error(const playback *played, int index, painter *paint, int frame)
{
    g_autofree uint32_t *pixels = pixels_of(played, index);
    const int width = frame_of(played, index)->width;
    int worst = 0;
    for (int i = 0; i < width * frame_of(played, index)->height; i++) {
        const uint32_t wanted = reel_unpremultiply(paint(i % width, i / width, frame));
        const int error = wanted == 0 ? (int)(pixels[i] >> 24) : color_gap(pixels[i], wanted);
        worst = MAX(worst, error);
    }
    return worst;
}

static inline void start_tests(int *argc, char ***argv)
{
    g_test_init(argc, argv, NULL);
    reel_libav_silence();
}
