// The library's promises, through its public header alone.
#include <cairo.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "springreel.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_preset, reel_preset_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_player, reel_player_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

// Decimals in each place that reads or writes them, and all that remembers earlier ticks.
static const char scene[] =
    "canvas: {size: [160, 90], trail: 0.25, background: 'hsl(200.5 40% 96.5%)'}\n"
    "duration: 600ms\n"
    "output: {fps: 25}\n"
    "vars: {g: 0.35}\n"
    "pointer: {script: [move: {to: ball, in: 0.1}, press, throw: [4.5, -3.25]]}\n"
    "bodies:\n"
    "  ball: {circle: 8.5, at: [30.5, 60], motion: [grab, gravity: $g * 1.5, walls: 0.75]}\n"
    "  box: {rect: [9.5, 9.5], motion: [animate: {to: ball, curve: 'cubic-bezier(.2, .8, .2, 1) 0.3s'}]}\n"
    "show:\n"
    "  - cursor\n"
    "  - strobe: ball\n"
    "  - plot: {series: ball.y / 100, text_size: 7.5}\n"
    "  - caption: {text: 'x = {ball.x:.2f}, {ball.vy}, {$g}', size: 9.5, anchor: top}\n"
    "    when: time > 0.15\n";

static reel_preset *parse(const char *name, const char *text)
{
    reel_error error;
    reel_preset *preset = reel_preset_parse(name, text, &error);
    g_assert_cmpstr(error.message, ==, "");
    return preset;
}

static void put(const char *path, const char *text)
{
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static int entries_in(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    int count = 0;
    while (listing && g_dir_read_name(listing))
        count++;
    return count;
}

static bool collect(void *text, const char *piece, size_t length)
{
    g_string_append_len(text, piece, (gssize)length);
    return true;
}

static char *frame_hash(reel_player *player, double time)
{
    reel_frame frame;
    g_assert_true(reel_player_frame_at(player, time, &frame, NULL));
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    for (int y = 0; y < frame.height; y++)
        g_checksum_update(sum, (const guchar *)(frame.pixels + (ptrdiff_t)y * frame.stride),
                          4L * frame.width);
    return g_strdup(g_checksum_get_string(sum));
}

static void append_rendered(GString *results, const reel_preset *preset, const char *extension)
{
    g_autofree char *unique = g_uuid_string_random(), *path = g_strconcat(unique, extension, NULL),
                    *bytes = NULL;
    reel_error error;
    reel_render(preset, (const char *[]){path}, 1, &(reel_options){.jobs = 2}, &error);
    g_assert_cmpstr(error.message, ==, "");
    gsize size = 0;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    g_autofree char *sum = g_compute_checksum_for_data(G_CHECKSUM_MD5, (guchar *)bytes, size);
    g_string_append_printf(results, "%s %s\n", extension, sum);
}

// The trace, some frames and some files, as one text.
static void *results_of(void *preset)
{
    GString *results = g_string_new(NULL);
    g_assert_true(reel_trace(preset, NULL, collect, results, NULL));
    g_autoptr(reel_player) player = reel_player_new(preset, NULL, NULL);
    for (int tenth = 0; tenth < 6; tenth++) {
        g_autofree char *hash = frame_hash(player, tenth / 10.0);
        g_string_append_printf(results, "%s\n", hash);
    }
    for (const char *const *kind = (const char *[]){".gif", ".mp4", ".webm", ".png", ".vtt", NULL}; *kind;
         kind++)
        append_rendered(results, preset, *kind);
    return g_string_free(results, false);
}

static void *results_from_scratch(void *unused G_GNUC_UNUSED)
{
    g_autoptr(reel_preset) preset = parse("scene.yaml", scene);
    return results_of(preset);
}

// It runs first, so that the threads also race to set up whatever is set up once.
static void test_threads(void)
{
    g_autoptr(reel_preset) shared = parse("scene.yaml", scene);
    GThread *threads[] = {g_thread_new("a", results_of, shared), g_thread_new("b", results_of, shared),
                          g_thread_new("c", results_from_scratch, NULL)};
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        g_ptr_array_add(results, g_thread_join(threads[i]));
    g_autofree char *alone = results_of(shared);
    for (guint i = 0; i < results->len; i++)
        g_assert_cmpstr(results->pdata[i], ==, alone);
}

static char *texts_with_decimals(void)
{
    GString *texts = g_string_new(NULL);
    put("hand.csv", "time,x,y,down\n0.25,1.5,2.25,0\n0.5,30.75,4.5,1\n");
    put("hand.json",
        "[{\"time\": 0.25, \"x\": 1.5, \"y\": 2.25}, {\"time\": 0.5, \"x\": 30.75, \"y\": 4.5}]");
    g_assert_true(reel_convert_pointer("hand.csv", NULL, collect, texts, NULL));
    g_assert_true(reel_convert_pointer("hand.json", NULL, collect, texts, NULL));
    g_autoptr(reel_preset) json =
        parse("a.json", "{\"duration\": 0.1, \"bodies\": {\"a\": {\"circle\": 2.5}}}");
    g_assert_true(reel_preset_set(json, "bodies.a.velocity=[0.5, 1.25]", NULL));
    g_assert_true(reel_trace(json, NULL, collect, texts, NULL));
    g_assert_true(reel_write_schema(collect, texts, NULL) && reel_write_reference(collect, texts, NULL));
    reel_error error;
    g_assert_true(reel_preset_set(json, "canvas.trail=1.5", NULL));
    g_assert_false(reel_check(json, NULL, &error));
    return g_string_free(g_string_append(texts, error.message), false);
}

static bool enter_german(void)
{
    g_autofree char *here = g_get_current_dir();
    if (!g_spawn_command_line_sync("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8", NULL, NULL, NULL, NULL))
        return false;
    g_setenv("LOCPATH", here, true);
    const bool entered = setlocale(LC_ALL, "de_DE.UTF-8") != NULL;
    g_unsetenv("LOCPATH");
    return entered;
}

static void test_decimal_comma(void)
{
    g_autofree char *plain = results_from_scratch(NULL), *plain_texts = texts_with_decimals();
    if (!enter_german()) {
        g_test_skip("localedef cannot make de_DE");
        return;
    }
    g_assert_cmpstr(localeconv()->decimal_point, ==, ",");
    g_autofree char *german = results_from_scratch(NULL), *german_texts = texts_with_decimals();
    g_assert_cmpstr(localeconv()->decimal_point, ==, ",");
    setlocale(LC_ALL, "C");
    g_assert_cmpstr(german, ==, plain);
    g_assert_cmpstr(german_texts, ==, plain_texts);
}

static void test_player_equals_stills(void)
{
    g_autoptr(reel_preset) preset = parse("scene.yaml", scene);
    g_autoptr(reel_player) player = reel_player_new(preset, &(reel_options){.scale = 1.5}, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    for (int i = 0; i < 12; i++) {
        const reel_options still = {
            .scale = 1.5, .has_at = true, .at = i == 5 ? 0 : g_rand_double_range(random, 0, 0.59)};
        reel_frame frame;
        g_assert_true(reel_player_frame_at(player, still.at, &frame, NULL));
        g_assert_true(reel_render(preset, (const char *[]){"still.png"}, 1, &still, NULL));
        g_autoptr(cairo_surface_t) png = cairo_image_surface_create_from_png("still.png");
        g_assert_cmpint(cairo_image_surface_get_height(png), ==, frame.height);
        for (ptrdiff_t y = 0; y < frame.height; y++)
            g_assert_cmpmem(cairo_image_surface_get_data(png) + y * cairo_image_surface_get_stride(png),
                            4 * cairo_image_surface_get_width(png), frame.pixels + y * frame.stride,
                            4 * frame.width);
    }
}

static void test_pushed_pointer_equals_a_recording(void)
{
    put("drag.csv", "time,x,y,down\n0,30,60,0\n0.05,31,61,1\n0.15,80,30,1\n0.25,120,40,0\n");
    const double samples[][4] = {{0, 30, 60, 0}, {0.05, 31, 61, 1}, {0.15, 80, 30, 1}, {0.25, 120, 40, 0}};
    g_autoptr(reel_preset) preset =
        parse("a.yaml",
              "{canvas: {size: [160, 90], trail: 0.2}, bodies: {a: {at: [30, 60], motion: [grab, walls]}}}");
    g_autoptr(reel_player) pushed = reel_player_new(preset, NULL, NULL);
    g_autoptr(reel_player) replayed = reel_player_new(preset, &(reel_options){.pointer = "drag.csv"}, NULL);
    g_autofree char *untouched = frame_hash(pushed, 0.4);
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++)
        g_assert_true(reel_player_push_pointer(pushed, samples[i][0], samples[i][1], samples[i][2],
                                               samples[i][3] > 0, NULL));
    for (int tenth = 4; tenth > 0; tenth--) {
        g_autofree char *mine = frame_hash(pushed, tenth / 10.0),
                        *theirs = frame_hash(replayed, tenth / 10.0);
        g_assert_cmpstr(mine, ==, theirs);
        g_assert_cmpstr(mine, !=, untouched);
    }
}

static bool count_down(void *calls_left, int64_t done, int64_t total)
{
    g_assert_true(done >= 0 && (total == 0 || done <= total));
    return --*(int *)calls_left > 0;
}

// Cancels later and later, until a render gets through.
static void test_cancel(void)
{
    g_autoptr(reel_preset) preset = parse("scene.yaml", scene);
    const char *const paths[] = {"kept/old.mp4", "kept/a/b/new.gif", "kept/frames/"};
    g_assert_cmpint(g_mkdir("kept", 0777), ==, 0);
    put(paths[0], "earlier");
    int cancels = 0;
    for (int calls = 1;; calls += 1 + calls / 2, cancels++) {
        int calls_left = calls;
        const int descriptors = entries_in("/proc/self/fd");
        reel_error error;
        if (reel_render(preset, paths, 3, &(reel_options){.progress = count_down, .user = &calls_left},
                        &error))
            break;
        g_assert_cmpint(error.status, ==, REEL_CANCELLED);
        g_autofree char *old = NULL;
        g_assert_true(g_file_get_contents(paths[0], &old, NULL, NULL));
        g_assert_cmpstr(old, ==, "earlier");
        g_assert_cmpint(entries_in("kept"), ==, 1);
        g_assert_cmpint(entries_in("/proc/self/fd"), ==, descriptors);
    }
    g_assert_cmpint(cancels, >, 3);
    g_assert_cmpint(entries_in("kept"), ==, 3);
}

static bool refuse(void *user G_GNUC_UNUSED, const char *text G_GNUC_UNUSED, size_t length G_GNUC_UNUSED)
{
    return false;
}

static void expect_failure(bool succeeded, const reel_error *error, reel_status status)
{
    g_assert_false(succeeded);
    g_assert_cmpint(error->status, ==, status);
    g_assert_cmpstr(error->message, !=, "");
}

static void fail_in_many_ways(void)
{
    reel_error error;
    put("junk", "neither a picture, a sound, a font nor a recording");
    const char *const bad[] = {"bodies: [",
                               "bodys: {}",
                               "audio: junk",
                               "bodies: {a: {image: junk}}",
                               "canvas: {font: ./junk}",
                               "pointer: {file: junk}",
                               "extends: absent.yaml",
                               "bodies: {a: {motion: [set: {x: 1 / (tick - 3)}]}}"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        g_autoptr(reel_preset) preset = reel_preset_parse("bad.yaml", bad[i], &error);
        expect_failure(preset && reel_render(preset, (const char *[]){"a.mp4"}, 1, NULL, &error), &error,
                       REEL_BAD_INPUT);
    }
    g_autoptr(reel_preset) preset = parse("scene.yaml", scene);
    expect_failure(reel_render(preset, (const char *[]){"junk/a.gif"}, 1, NULL, &error), &error, REEL_FAILED);
    expect_failure(reel_check(preset, &(reel_options){.fps = NAN}, &error), &error, REEL_BAD_USAGE);
    expect_failure(reel_trace(preset, NULL, refuse, NULL, &error), &error, REEL_CANCELLED);
    g_autoptr(reel_player) player = reel_player_new(preset, NULL, NULL);
    expect_failure(reel_player_frame_at(player, -1, &(reel_frame){0}, &error), &error, REEL_BAD_USAGE);
    expect_failure(reel_player_push_pointer(player, 0, NAN, 0, false, &error), &error, REEL_BAD_USAGE);
    g_assert_null(reel_preset_load("absent", NULL));
}

static void test_silence(void)
{
    if (g_test_subprocess()) {
        fail_in_many_ways();
        g_free(results_from_scratch(NULL));
        fputs("the end", stderr);
        return;
    }
    g_test_trap_subprocess(NULL, 0, 0);
    g_test_trap_assert_passed();
    g_test_trap_assert_stdout("");
    g_test_trap_assert_stderr("the end");
}

int main(int argc, char **argv)
{
    // It is run again from another folder.
    g_autofree char *program = g_canonicalize_filename(argv[0], NULL);
    argv[0] = program;
    g_test_init(&argc, &argv, NULL);
    g_autofree char *scratch = g_dir_make_tmp("springreel-library-XXXXXX", NULL);
    g_assert_cmpint(g_chdir(scratch), ==, 0);
    g_test_add_func("/library/threads", test_threads);
    g_test_add_func("/library/decimal-comma", test_decimal_comma);
    g_test_add_func("/library/player-equals-stills", test_player_equals_stills);
    g_test_add_func("/library/pushed-pointer", test_pushed_pointer_equals_a_recording);
    g_test_add_func("/library/cancel", test_cancel);
    g_test_add_func("/library/silence", test_silence);
    const int status = g_test_run();
    g_spawn_sync(NULL, (char **)(const char *[]){"rm", "-r", scratch, NULL}, NULL, G_SPAWN_SEARCH_PATH, NULL,
                 NULL, NULL, NULL, NULL, NULL);
    return status;
}
