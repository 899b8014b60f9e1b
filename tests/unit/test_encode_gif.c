// GIFs, as FFmpeg's decoder sees them.
#include <malloc.h>

#include "core/hash.h"
#include "encode_film.h"

static uint32_t marker(int x, G_GNUC_UNUSED int y, int frame)
{
    return x == frame ? PINK : WHITE;
}

static int marker_position(const playback *played, int index)
{
    g_autofree uint32_t *pixels = pixels_of(played, index);
    int x = 0;
    while (x < frame_of(played, index)->width && pixels[x] != PINK)
        x++;
    return x;
}

static void test_delays(void)
{
    const double rates[] = {0.5, 7, 24, 29.97, 30, 49, 50, 60, 120, 240};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        reel_encoding encoding = plan("a.gif", 64, 2, 61);
        encoding.fps = rates[i];
        encode(&encoding, marker);
        g_auto(playback) played = play(encoding.path);
        const int count = (int)played.frames->len;
        g_assert_cmpfloat_with_epsilon(played.end, 61 / rates[i], 0.0051);
        g_assert_true(count == 61 || rates[i] > 50);
        g_assert_cmpint(marker_position(&played, count - 1), ==, 60);
        for (int k = 0; k < count; k++) {
            const bool is_last = k == count - 1;
            g_assert_cmpfloat((is_last ? played.end : time_of(&played, k + 1)) - time_of(&played, k), >,
                              0.0199);
            g_assert_cmpfloat_with_epsilon(time_of(&played, k), marker_position(&played, k) / rates[i],
                                           is_last && rates[i] > 50 ? 0.021 : 0.0051);
        }
    }
}

static uint32_t marker_that_stops(int x, int y, int frame)
{
    return marker(x, y, MIN(frame, 9));
}

static void test_holds(void)
{
    reel_encoding encoding = plan("a.gif", 32, 2, 10);
    const int64_t size = encode(&encoding, marker_that_stops);
    encoding.frame_count += 100;
    g_assert_cmpint(encode(&encoding, marker_that_stops), ==, size);
    g_auto(playback) held = play(encoding.path);
    g_assert_cmpfloat_with_epsilon(held.end, 2.2, 1e-9);

    encoding.fps = 1;
    encoding.frame_count = 2000;
    g_assert_cmpint(encode(&encoding, marker_that_stops), <, size + 100);
    g_auto(playback) long_held = play(encoding.path);
    g_assert_cmpfloat_with_epsilon(long_held.end, 2000, 1e-9);
    g_assert_cmpint(marker_position(&long_held, (int)long_held.frames->len - 1), ==, 9);
}

static void test_looping(void)
{
    for (int loops = 0; loops <= 1; loops++) {
        reel_encoding encoding = plan("a.gif", 32, 2, 3);
        encoding.loops = loops;
        const int64_t size = encode(&encoding, marker);
        g_autoptr(GBytes) file = contents_of(encoding.path);
        g_assert_cmpint(memmem(g_bytes_get_data(file, NULL), size, "NETSCAPE2.0\3\1\0\0", 16) != NULL, ==,
                        loops);
    }
}

static void test_flat_colors_are_exact_and_the_rest_close(void)
{
    const int bounds[] = {[REEL_QUALITY_DRAFT] = 24, [REEL_QUALITY_NORMAL] = 16, [REEL_QUALITY_BEST] = 5};
    for (int quality = 0; quality < 3; quality++) {
        reel_encoding encoding = plan("a.gif", 160, 64, 30);
        encoding.quality = (reel_quality)quality;
        encode(&encoding, ball_on_white);
        g_auto(playback) played = play(encoding.path);
        for (int frame = 0; frame < encoding.frame_count; frame++) {
            g_autofree uint32_t *pixels = pixels_of(&played, frame);
            for (int i = 0; i < 160 * 64; i++) {
                const uint32_t wanted = ball_on_white(i % 160, i / 160, frame);
                g_assert_cmpint(color_gap(pixels[i], wanted), <=,
                                wanted == WHITE || wanted == PINK ? 0 : bounds[quality]);
            }
        }
    }
}

static uint32_t late_teal(int x, int y, int frame)
{
    return frame == 19 && y < 8 ? 0xFF008080 : ball_on_white(x, y, frame);
}

static void test_color_that_no_sample_saw(void)
{
    const reel_encoding encoding = plan("a.gif", 96, 64, 20);
    encode(&encoding, late_teal);
    g_auto(playback) played = play(encoding.path);
    g_assert_cmphex(pixel_of(&played, 19, 4, 4), ==, 0xFF008080);
}

static uint32_t nth_color(uint64_t n)
{
    return (uint32_t)reel_hash(7, n) | 0xFF000000U;
}

static uint32_t all_different(int x, int y, G_GNUC_UNUSED int frame)
{
    return nth_color(y * 256 + x);
}

static void test_too_many_colors(void)
{
    uint32_t colors[1000];
    for (size_t i = 0; i < G_N_ELEMENTS(colors); i++)
        colors[i] = nth_color(i);
    reel_encoding encoding = plan("a.gif", 256, 200, 1);
    encoding.colors = colors;
    encoding.color_count = G_N_ELEMENTS(colors);
    encode(&encoding, all_different);
    g_auto(playback) played = play(encoding.path);
    g_autofree uint32_t *pixels = pixels_of(&played, 0);
    g_assert_cmpmem(pixels, 32 * sizeof *pixels, colors, 32 * sizeof *colors);
    g_assert_cmpint(worst_error(&played, 0, all_different, 0), <, 56);
}

static struct {
    uint64_t seed;
    int colors, run;
    bool transparent;
} noise;

// Runs of random colours, some of which change from frame to frame. Pixel 0 always does.
static uint32_t random_runs(int x, int y, int frame)
{
    if (x == 0 && y == 0)
        return nth_color(frame % 2);
    const uint64_t place = reel_hash(reel_hash(noise.seed, x / noise.run), y);
    const uint64_t choice = reel_hash(place, frame / (1 + place % 5));
    return noise.transparent && choice % 7 < 3 ? 0 : nth_color((choice >> 8) % noise.colors);
}

static void test_random_pictures_round_trip(void)
{
    uint32_t colors[192];
    for (size_t i = 0; i < G_N_ELEMENTS(colors); i++)
        colors[i] = nth_color(i);
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (noise.seed = 0; noise.seed < 60; noise.seed++) {
        const int bits = g_rand_int_range(random, 0, 9);
        const int width = g_rand_int_range(random, 1, 250), height = g_rand_int_range(random, 1, 120);
        noise.colors = MIN(192, 1 + (1 << bits));
        noise.run = 1 << g_rand_int_range(random, 0, 8);
        noise.transparent = noise.seed % 2;
        reel_encoding encoding = plan("a.gif", width, height, 5);
        encoding.colors = colors;
        encoding.color_count = noise.colors;
        encoding.transparent = noise.transparent;
        encoding.threads = g_rand_int_range(random, 1, 3);
        encode(&encoding, random_runs);
        g_auto(playback) played = play(encoding.path);
        for (int frame = 0; frame < encoding.frame_count; frame++)
            g_assert_cmpint(worst_error(&played, frame, random_runs, frame), ==, 0);
    }
}

// A box crosses, the whole picture is briefly opaque, and then it is briefly empty.
static uint32_t box_on_nothing(int x, int y, int frame)
{
    if (frame == 4 || frame == 5)
        return frame == 4 ? WHITE : 0;
    return abs(x - 10 - 9 * frame) < 7 && abs(y - 5 - 3 * frame) < 5 ? PINK : 0;
}

static void test_transparent_frames_do_not_smear(void)
{
    reel_encoding encoding = plan("a.gif", 100, 40, 9);
    encoding.transparent = true;
    const int64_t size = encode(&encoding, box_on_nothing);

    // The images twice over are what a player that does not clear the screen between laps would show.
    g_autoptr(GBytes) file = contents_of(encoding.path);
    const char *bytes = g_bytes_get_data(file, NULL);
    const char *images = memmem(bytes, size, "!\xF9\4", 3);
    g_autoptr(GString) twice = g_string_new_len(bytes, size - 1);
    g_string_append_len(twice, images, bytes + size - images);
    g_assert_true(g_file_set_contents(encoding.path, twice->str, (gssize)twice->len, NULL));
    g_auto(playback) played = play(encoding.path);
    for (int index = 0; index < 18; index++)
        g_assert_cmpint(worst_error(&played, index, box_on_nothing, index % 9), ==, 0);
}

static void test_still_area_is_nearly_free(void)
{
    const reel_encoding small = plan("a.gif", 200, 64, 40), large = plan("a.gif", 400, 300, 40);
    g_assert_cmpfloat((double)encode(&large, ball_on_white), <, 1.1 * (double)encode(&small, ball_on_white));
}

static uint32_t ever_new_colors(int x, int y, int frame)
{
    return nth_color(frame * 64 + y * 8 + x);
}

static void test_memory_is_flat(void)
{
    reel_encoding encoding = plan("a.gif", 8, 8, 5000);
    encoding.threads = 1;
    g_autoptr(reel_encoder) encoder = reel_encoder_open(format_named("gif"), &encoding, NULL);
    g_auto(film) f = film_new(8, 8);
    size_t early = 0;
    for (int frame = 0; frame < encoding.frame_count; frame++) {
        g_assert_true(reel_encoder_write(encoder, film_paint(&f, ever_new_colors, frame), NULL));
        if (frame == 500)
            early = mallinfo2().uordblks + mallinfo2().hblkhd;
    }
    g_assert_cmpuint(mallinfo2().uordblks + mallinfo2().hblkhd, <=, early + 10000);
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    g_test_add_func("/gif/delays", test_delays);
    g_test_add_func("/gif/holds", test_holds);
    g_test_add_func("/gif/looping", test_looping);
    g_test_add_func("/gif/flat-colors-are-exact-and-the-rest-close",
                    test_flat_colors_are_exact_and_the_rest_close);
    g_test_add_func("/gif/color-that-no-sample-saw", test_color_that_no_sample_saw);
    g_test_add_func("/gif/too-many-colors", test_too_many_colors);
    g_test_add_func("/gif/random-pictures-round-trip", test_random_pictures_round_trip);
    g_test_add_func("/gif/transparent-frames-do-not-smear", test_transparent_frames_do_not_smear);
    g_test_add_func("/gif/still-area-is-nearly-free", test_still_area_is_nearly_free);
    g_test_add_func("/gif/memory-is-flat", test_memory_is_flat);
    return g_test_run();
}
