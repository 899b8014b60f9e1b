// Pictures, times and colours in each format.
#include <libavutil/imgutils.h>
#include <libavutil/intreadwrite.h>

#include "core/hash.h"
#include "encode/convert.h"
#include "encode_film.h"

static const char *const movies[] = {"a.mp4", "a.webm", "a.mov", NULL};

// Noise in which each frame redraws a few whole tiles, so that the changes touch every tile edge. Its
// first two columns are equal, since libswscale weighs them in its own way at the edge of a picture.
static uint32_t shifting_noise(int x, int y, int frame)
{
    while (frame > 0 && reel_hash(reel_hash(x / REEL_TILE, y / REEL_TILE << 16), frame) % 3 != 0)
        frame--;
    return (uint32_t)reel_hash(reel_hash(MAX(x, 1), y << 16), frame) | 0xFF000000U;
}

static AVFrame *new_picture(enum AVPixelFormat format, int width, int height)
{
    AVFrame *picture = av_frame_alloc();
    picture->format = format;
    picture->width = width;
    picture->height = height;
    g_assert_cmpint(av_frame_get_buffer(picture, 0), ==, 0);
    return picture;
}

static GBytes *bytes_of(const AVFrame *picture)
{
    const int size = av_image_get_buffer_size(picture->format, picture->width, picture->height, 1);
    uint8_t *bytes = g_malloc(size);
    av_image_copy_to_buffer(bytes, size, (const uint8_t *const *)picture->data, picture->linesize,
                            picture->format, picture->width, picture->height, 1);
    return g_bytes_new_take(bytes, size);
}

static void test_changed_tiles_equal_the_whole_frame(void)
{
    const enum AVPixelFormat formats[] = {AV_PIX_FMT_YUV420P, AV_PIX_FMT_YUV444P10, AV_PIX_FMT_RGB24};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 12; round++) {
        const enum AVPixelFormat format = formats[round % 3];
        const int width = 2 * g_rand_int_range(random, 8, 300), height = 2 * g_rand_int_range(random, 8, 50);
        g_auto(film) f = film_new(width, height);
        g_autoptr(AVFrame) by_tiles = new_picture(format, width, height);
        g_autoptr(AVFrame) whole = new_picture(format, width, height);
        reel_converter *converter = reel_converter_new(format, false);
        struct SwsContext *scaler = reel_scaler_new(width, height, format);
        for (int frame = 0; frame < 4; frame++) {
            g_assert_cmpint(reel_converter_update(converter, film_paint(&f, shifting_noise, frame), by_tiles),
                            ==, 0);
            sws_scale(scaler, (const uint8_t *[4]){(uint8_t *)f.pixels}, (int[4]){f.raster.stride * 4}, 0,
                      height, whole->data, whole->linesize);
            g_autoptr(GBytes) got = bytes_of(by_tiles);
            g_autoptr(GBytes) wanted = bytes_of(whole);
            g_assert_true(g_bytes_equal(got, wanted));
        }
        sws_freeContext(scaler);
        reel_converter_free(converter);
    }
}

static uint32_t swatches(int x, G_GNUC_UNUSED int y, G_GNUC_UNUSED int frame)
{
    static const uint32_t colors[] = {WHITE,      PINK,       0xFF000000, 0xFF808080,
                                      0xFF00FF00, 0xFF0000FF, 0xFF14A0B4};
    return colors[x / 40 % G_N_ELEMENTS(colors)];
}

static void check_swatches(const reel_encoding *encoding)
{
    encode(encoding, swatches);
    g_auto(playback) played = play(encoding->path);
    const AVCodecParameters *tags = played.stream->codecpar;
    g_assert_cmpint(tags->color_space, ==, AVCOL_SPC_BT709);
    g_assert_cmpint(tags->color_primaries, ==, AVCOL_PRI_BT709);
    g_assert_cmpint(tags->color_range, ==, AVCOL_RANGE_MPEG);
    g_autofree uint32_t *pixels = pixels_of(&played, 2);
    for (int x = 20; x < encoding->width; x += 40)
        g_assert_cmpint(color_gap(pixels[20 * encoding->width + x], swatches(x, 0, 0)), <=, 3);
}

static void test_flat_colors(void)
{
    for (const char *const *name = movies; *name; name++) {
        const reel_encoding small = plan(*name, 280, 40, 3), large = plan(*name, 1280, 720, 3);
        check_swatches(&small);
        check_swatches(&large);
    }
}

static void test_mp4_plays_anywhere(void)
{
    enum { HIGH_PROFILE = 100 };
    const double motions[] = {0.1, 0.5, 1};
    for (int i = 0; i < 9; i++) {
        reel_encoding encoding = plan("a.mp4", 280, 40, 3);
        encoding.quality = (reel_quality)(i % 3);
        encoding.motion = motions[i / 3];
        check_swatches(&encoding);
        g_auto(playback) played = play(encoding.path);
        g_assert_cmpint(played.stream->codecpar->profile & 255, <=, HIGH_PROFILE);
        g_assert_cmpint(frame_of(&played, 0)->format, ==, AV_PIX_FMT_YUV420P);
        g_assert_cmpint(frame_of(&played, 0)->color_trc, ==, AVCOL_TRC_IEC61966_2_1);
        g_autoptr(GBytes) file = contents_of(encoding.path);
        const char *bytes = g_bytes_get_data(file, NULL);
        g_assert_cmpmem(bytes + AV_RB32(bytes) + 4, 4, "moov", 4);
    }
}

static void test_odd_sizes(void)
{
    const struct {
        const char *name;
        int width, height;
    } cases[] = {{"a.mp4", 854, 482}, {"a.mov", 854, 482}, {"a.webm", 853, 481},
                 {"a.gif", 853, 481}, {"a.png", 853, 481}, {"a.apng", 853, 481}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const reel_encoding encoding = plan(cases[i].name, 853, 481, 1);
        encode(&encoding, ball_on_white);
        g_auto(playback) played = play(encoding.path);
        g_assert_cmpint(frame_of(&played, 0)->width, ==, cases[i].width);
        g_assert_cmpint(frame_of(&played, 0)->height, ==, cases[i].height);
        g_assert_cmpint(color_gap(pixel_of(&played, 0, cases[i].width - 1, cases[i].height - 1), WHITE), <=,
                        3);
        g_assert_cmpint(color_gap(pixel_of(&played, 0, 20, 32), PINK), <=, 4);
        const AVRational aspect = frame_of(&played, 0)->sample_aspect_ratio;
        g_assert_true(aspect.num == 0 || aspect.num == aspect.den);
    }
    for (const reel_format *const *format = reel_formats; *format; format++) {
        g_autofree char *name = g_strconcat("dot.", (*format)->extension, NULL);
        const reel_encoding dot = plan(name, 1, 1, 1);
        g_assert_cmpint(encode(&dot, ball_on_white), >, 0);
    }
}

static uint32_t counting_gray(G_GNUC_UNUSED int x, G_GNUC_UNUSED int y, int frame)
{
    return 0xFF000000U + 0x010101U * (frame * 37 % 256);
}

static void test_every_frame_is_kept(void)
{
    const char *const names[] = {"a.mp4", "a.webm", "a.mov", "a.apng"};
    const int counts[] = {1, 2, 3, 13, 60, 61};
    for (int i = 0; i < 48; i++) {
        reel_encoding encoding = plan(names[i % 4], 32, 32, counts[i / 4 % 6]);
        encoding.fps = i < 24 ? 60 : 29.97;
        encoding.motion = i < 24 ? 0.1 : 0.5;
        g_test_message("%s: %d frames at %g fps", names[i % 4], encoding.frame_count, encoding.fps);
        encode(&encoding, counting_gray);
        g_auto(playback) played = play(encoding.path);
        g_assert_cmpint(played.frames->len, ==, encoding.frame_count);
        if (encoding.frame_count > 1 || !g_str_has_suffix(encoding.path, "apng"))
            g_assert_cmpfloat_with_epsilon(played.end, encoding.frame_count / encoding.fps, 0.002);
        for (int frame = 0; frame < encoding.frame_count; frame++) {
            g_assert_cmpfloat_with_epsilon(time_of(&played, frame), frame / encoding.fps, 0.001);
            g_assert_cmpint(worst_error(&played, frame, counting_gray, frame), <=, 3);
        }
    }
}

static void test_trails_leave_no_ghost(void)
{
    for (const char *const *name = movies; *name; name++) {
        const reel_encoding encoding = plan(*name, 192, 64, 80);
        encode(&encoding, ball_on_white);
        g_auto(playback) played = play(encoding.path);
        g_autofree uint32_t *pixels = pixels_of(&played, 79);
        int total = 0;
        for (int i = 0; i < 192 * 64; i++)
            total += color_gap(pixels[i], WHITE);
        g_assert_cmpfloat(total / (192.0 * 64), <, 0.2);
    }
}

static uint32_t half_white(int x, G_GNUC_UNUSED int y, G_GNUC_UNUSED int frame)
{
    return x < 32 ? 0x80808080U : x < 64 ? 0x8080334CU : 0;
}

static void test_alpha_is_straight(void)
{
    const char *const names[] = {"a.png", "a.apng", "a.webp", "a.mov", "a.webm"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        reel_encoding encoding = plan(names[i], 96, 32, 1);
        encoding.transparent = true;
        encode(&encoding, half_white);
        g_auto(playback) played = play(encoding.path);
        const int tolerance = i < 3 ? 0 : 2;
        g_assert_cmpint(color_gap(pixel_of(&played, 0, 16, 16), 0x80FFFFFF), <=, tolerance);
        g_assert_cmpint(color_gap(pixel_of(&played, 0, 48, 16), 0x80FF6699), <=, tolerance + 2);
        g_assert_cmpint(pixel_of(&played, 0, 80, 16) >> 24, ==, 0);
    }
}

static void test_mp4_is_laid_on_white(void)
{
    reel_encoding encoding = plan("a.mp4", 96, 32, 1);
    encoding.transparent = true;
    encode(&encoding, half_white);
    g_auto(playback) played = play(encoding.path);
    g_assert_cmpint(color_gap(pixel_of(&played, 0, 48, 16), mix(WHITE, PINK, 0.5)), <=, 3);
    g_assert_cmpint(color_gap(pixel_of(&played, 0, 80, 16), WHITE), <=, 1);
}

static uint32_t ball_on_nothing(int x, int y, int frame)
{
    return ball_over(0, x, y, frame);
}

static void test_apng_is_lossless(void)
{
    for (int transparent = 0; transparent <= 1; transparent++) {
        painter *paint = transparent ? ball_on_nothing : ball_on_white;
        reel_encoding encoding = plan("a.apng", 101, 63, 12);
        encoding.transparent = transparent;
        encoding.loops = transparent;
        encode(&encoding, paint);
        g_auto(playback) played = play(encoding.path);
        for (int frame = 0; frame < encoding.frame_count; frame++)
            g_assert_cmpint(worst_error(&played, frame, paint, frame), ==, 0);
        g_autoptr(GBytes) file = contents_of(encoding.path);
        const char *control = memmem(g_bytes_get_data(file, NULL), g_bytes_get_size(file), "acTL", 4);
        g_assert_cmpint(AV_RB32(control + 8), ==, encoding.loops ? 0 : 1);
    }
}

static uint32_t ball_that_stops(int x, int y, int frame)
{
    return ball_on_white(x, y, MIN(frame, 9));
}

// Not every FFmpeg decodes animated WebP, so this reads the chunks.
static void test_webp_timing(void)
{
    for (int loops = 0; loops <= 1; loops++) {
        reel_encoding encoding = plan("a.webp", 96, 64, 60);
        encoding.fps = 30;
        encoding.loops = loops;
        encode(&encoding, ball_that_stops);
        g_autoptr(GBytes) file = contents_of(encoding.path);
        const char *bytes = g_bytes_get_data(file, NULL);
        int frames = 0, milliseconds = 0, plays = -1;
        for (size_t at = 12; at < g_bytes_get_size(file); at += 8 + FFALIGN(AV_RL32(bytes + at + 4), 2)) {
            if (memcmp(bytes + at, "ANIM", 4) == 0)
                plays = AV_RL16(bytes + at + 12);
            if (memcmp(bytes + at, "ANMF", 4) == 0) {
                frames++;
                milliseconds += AV_RL24(bytes + at + 20);
            }
        }
        g_assert_cmpint(plays, ==, loops ? 0 : 1);
        g_assert_cmpint(frames, ==, 10);
        g_assert_cmpint(abs(milliseconds - 2000), <=, 2);
    }
}

static uint32_t ball_on_rainbow(int x, int y, int frame)
{
    return ball_over(mix(mix(0xFF102080, 0xFF20E0A0, y / 64.0), 0xFFFFE000, x / 256.0), x, y, frame);
}

static void test_coarseness_shrinks(void)
{
    const char *const names[] = {"a.mp4", "a.webm", "a.gif", "a.webp"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        reel_encoding encoding = plan(names[i], 192, 64, 30);
        g_assert_true(format_named(names[i] + 2)->shrinks);
        const int64_t first = encode(&encoding, ball_on_rainbow);
        int64_t previous = first;
        for (encoding.coarseness = 2; encoding.coarseness <= REEL_COARSEST; encoding.coarseness += 2) {
            const int64_t size = encode(&encoding, ball_on_rainbow);
            g_assert_cmpint(size, <, previous);
            previous = size;
        }
        g_assert_cmpint(previous, <, first * 2 / 3);
    }
}

static void test_title_and_chapters(void)
{
    const reel_chapter chapters[] = {{"Throw; a=b", 0, 0.4}, {"弹簧", 0.4, 1}};
    for (const char *const *name = movies; *name; name++) {
        reel_encoding encoding = plan(*name, 32, 32, 50);
        encoding.title = "50% \"bouncy\"";
        encoding.chapters = chapters;
        encoding.chapter_count = G_N_ELEMENTS(chapters);
        encode(&encoding, counting_gray);
        g_auto(playback) played = play(encoding.path);
        g_assert_cmpstr(av_dict_get(played.demuxer->metadata, "title", NULL, 0)->value, ==, encoding.title);
        g_assert_cmpint(played.demuxer->nb_chapters, ==, 2);
        const AVChapter *second = played.demuxer->chapters[1];
        g_assert_cmpstr(av_dict_get(second->metadata, "title", NULL, 0)->value, ==, chapters[1].title);
        g_assert_cmpfloat_with_epsilon((double)second->start * av_q2d(second->time_base), 0.4, 0.001);
    }
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    g_test_add_func("/encode/changed-tiles-equal-the-whole-frame", test_changed_tiles_equal_the_whole_frame);
    g_test_add_func("/encode/flat-colors", test_flat_colors);
    g_test_add_func("/encode/mp4-plays-anywhere", test_mp4_plays_anywhere);
    g_test_add_func("/encode/odd-sizes", test_odd_sizes);
    g_test_add_func("/encode/every-frame-is-kept", test_every_frame_is_kept);
    g_test_add_func("/encode/trails-leave-no-ghost", test_trails_leave_no_ghost);
    g_test_add_func("/encode/alpha-is-straight", test_alpha_is_straight);
    g_test_add_func("/encode/mp4-is-laid-on-white", test_mp4_is_laid_on_white);
    g_test_add_func("/encode/apng-is-lossless", test_apng_is_lossless);
    g_test_add_func("/encode/webp-timing", test_webp_timing);
    g_test_add_func("/encode/coarseness-shrinks", test_coarseness_shrinks);
    g_test_add_func("/encode/title-and-chapters", test_title_and_chapters);
    return g_test_run();
}
