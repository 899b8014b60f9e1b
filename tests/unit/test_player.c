// The player, driven at random as a window might drive it.
#include <glib/gstdio.h>
#include <string.h>

#include "springreel.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_preset, reel_preset_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_player, reel_player_free)

static const char scene[] = "canvas: {size: [100, 60], trail: 0.4}\n"
                            "duration: 1\n"
                            "vars: {rate: 60}\n"
                            "tick_rate: $rate\n"
                            "panels: [{vars: {rate: 60}}, {vars: {rate: 47}}]\n"
                            "bodies:\n"
                            "  ball: {circle: 25, motion: [grab, gravity: 0.1, walls]}\n"
                            "  tail: {circle: 4, motion: [spring: {to: pointer, k: 0.1}, friction: 0.8]}\n";

static bool collect(void *text, const char *piece, size_t length)
{
    return g_string_append_len(text, piece, (gssize)length) != NULL;
}

// Frames come late, early, out of order and at new sizes; samples come in bursts and after long gaps.
static double perform(reel_player *player, GRand *chance, GString *shown)
{
    double clock = 0;
    bool down = false;
    for (int i = 0; i < 200; i++) {
        const int act = i ? g_rand_int_range(chance, 0, 20) : 0;
        clock += g_rand_boolean(chance) ? 0 : g_rand_double_range(chance, 0, act == 1 ? 0.4 : 0.02);
        down ^= act > 8 && act < 12;
        if (act < 12) {
            g_assert_true(reel_player_push_pointer(player, clock, g_rand_double_range(chance, -10, 110),
                                                   g_rand_double_range(chance, 0, 60), down, NULL));
        } else if (act == 12) {
            reel_player_resize(player, g_rand_int_range(chance, 20, 200), 100);
        } else {
            const double time = clock + g_rand_double_range(chance, -0.05, 0.05);
            g_assert_true(reel_player_frame_at(player, MAX(time, 0), &(reel_frame){0}, NULL));
            g_assert_true(reel_player_trace(player, collect, shown, NULL));
        }
    }
    return clock;
}

static void test_a_saved_take_replays_every_state_that_was_shown(void)
{
    g_autoptr(reel_preset) preset = reel_preset_parse("scene.yaml", scene, NULL);
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "take.csv", NULL);
    for (guint32 seed = 0; seed < 25; seed++) {
        g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
        g_autoptr(reel_player) player = reel_player_new(preset, &(reel_options){.jobs = 1}, NULL);
        g_autoptr(GString) shown = g_string_new(NULL);
        g_autoptr(GString) replayed = g_string_new(NULL);
        const reel_options replay = {.pointer = path, .duration = perform(player, chance, shown) + 0.2};
        g_assert_true(reel_player_save_pointer(player, path, NULL));
        g_assert_true(reel_trace(preset, &replay, collect, replayed, NULL));
        g_auto(GStrv) rows = g_strsplit(shown->str, "\n", 0);
        g_auto(GStrv) all = g_strsplit(replayed->str, "\n", 0);
        g_assert_cmpuint(g_strv_length(rows), >, 100);
        for (char **row = rows; *row; row++)
            g_assert_true(g_strv_contains((const char *const *)all, *row));
    }
    g_remove(path);
    g_rmdir(folder);
}

static void test_pixels_change_only_inside_the_changed_rectangle(void)
{
    enum { WIDTH = 500, HEIGHT = 150 };
    g_autoptr(reel_preset) preset = reel_preset_parse("scene.yaml", scene, NULL);
    g_autoptr(reel_player) player = reel_player_new(preset, NULL, NULL);
    g_autofree uint32_t *copy = g_new0(uint32_t, WIDTH * HEIGHT);
    reel_player_resize(player, WIDTH, 1000);
    int partial = 0;
    for (int i = 0; i < 40; i++) {
        reel_frame frame;
        g_assert_true(reel_player_frame_at(player, i % 25 / 50.0, &frame, NULL));
        g_assert_true(frame.width == WIDTH && frame.height == HEIGHT);
        const reel_rect r = frame.changed;
        partial += r.right - r.left < WIDTH;
        for (int y = 0; y < HEIGHT; y++) {
            const uint32_t *row = frame.pixels + y * frame.stride;
            if (y >= r.top && y < r.bottom)
                memcpy(copy + y * WIDTH + r.left, row + r.left, (size_t)(r.right - r.left) * sizeof *row);
            g_assert_true(memcmp(copy + y * WIDTH, row, WIDTH * sizeof *row) == 0);
        }
    }
    g_assert_cmpint(partial, >, 30);
}

static void test_a_pixel_maps_to_the_nearest_panel_or_a_chosen_one(void)
{
    static const struct {
        int asked, panel;
        double pixel, x;
    } cases[] = {{-1, 0, -8, -2}, {-1, 0, 396, 99}, {-1, 1, 400, 0}, {-1, 1, 840, 110}, {1, 1, 200, -50}};
    g_autoptr(reel_preset) preset = reel_preset_parse("scene.yaml", scene, NULL);
    g_autoptr(reel_player) player = reel_player_new(preset, NULL, NULL);
    reel_player_resize(player, 5000, 240);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double x = cases[i].pixel, y = 100;
        g_assert_cmpint(reel_player_to_canvas(player, cases[i].asked, &x, &y), ==, cases[i].panel);
        g_assert_true(x == cases[i].x && y == 25);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/player/replay", test_a_saved_take_replays_every_state_that_was_shown);
    g_test_add_func("/player/changed", test_pixels_change_only_inside_the_changed_rectangle);
    g_test_add_func("/player/to-canvas", test_a_pixel_maps_to_the_nearest_panel_or_a_chosen_one);
    return g_test_run();
}
