// An output appears whole or not at all, under exactly its name.
#include <signal.h>
#include <sys/resource.h>

#include "encode_film.h"

static int count_entries(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    int count = 0;
    while (listing && g_dir_read_name(listing))
        count++;
    return count;
}

static void put_old_file(const char *name)
{
    g_autofree char *folder = g_path_get_dirname(scratch(name));
    g_mkdir_with_parents(folder, 0777);
    g_assert_true(g_file_set_contents(scratch(name), "old", -1, NULL));
}

static void assert_old_file(const char *name)
{
    g_autoptr(GBytes) bytes = contents_of(scratch(name));
    g_assert_cmpstr(g_bytes_get_data(bytes, NULL), ==, "old");
}

/// Returns the limit that it replaces.
static rlim_t set_limit(int resource, rlim_t value)
{
    struct rlimit limit;
    getrlimit(resource, &limit);
    const rlim_t before = limit.rlim_cur;
    limit.rlim_cur = value;
    g_assert_cmpint(setrlimit(resource, &limit), ==, 0);
    return before;
}

static reel_encoding plan_for(const reel_format *format)
{
    g_autofree char *name = g_strconcat("a.", format->extension, NULL);
    return plan(name, 128, 64, format->still ? 1 : 20);
}

static const char *first_file(const reel_format *format)
{
    char *name =
        g_strconcat("a.", format->extension, *format->extension == '/' ? "frame-00000.png" : "", NULL);
    g_test_queue_free(name);
    return name;
}

static void test_nothing_shows_before_commit(const void *format)
{
    const reel_encoding encoding = plan_for(format);
    put_old_file(first_file(format));
    int64_t size = 0;
    reel_encoder *encoder = try_to_finish(&encoding, ball_on_white, &size, NULL);
    g_assert_nonnull(encoder);
    reel_encoder_free(encoder);
    assert_old_file(first_file(format));
    g_autofree char *folder = g_path_get_dirname(encoding.path);
    g_assert_cmpint(count_entries(folder), ==, 1);
}

static void test_abandoned_midway(const void *format)
{
    const reel_encoding encoding = plan_for(format);
    film f = film_new(encoding.width, encoding.height);
    reel_encoder *encoder = reel_encoder_open(format, &encoding, NULL);
    for (int frame = 0; frame < encoding.frame_count / 2; frame++)
        g_assert_true(reel_encoder_write(encoder, film_paint(&f, ball_on_white, frame), NULL));
    reel_encoder_free(encoder);
    film_clear(&f);
    g_autofree char *folder = g_path_get_dirname(encoding.path);
    g_assert_cmpint(count_entries(folder), ==, 0);
}

// A limit on file size stands for a full disk, early in the file and at its last byte.
static void test_full_disk(const void *format)
{
    const reel_encoding encoding = plan_for(format);
    int64_t size = encode(&encoding, ball_on_white);
    const rlim_t limits[] = {100, size - 1};
    put_old_file(first_file(format));
    signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        g_autoptr(GError) error = NULL;
        const rlim_t before = set_limit(RLIMIT_FSIZE, limits[i]);
        g_autoptr(reel_encoder) encoder = try_to_finish(&encoding, ball_on_white, &size, &error);
        set_limit(RLIMIT_FSIZE, before);
        g_assert_null(encoder);
        g_assert_true(g_str_has_prefix(error->message, encoding.path));
        g_assert_nonnull(strstr(error->message, "File too large"));
        assert_old_file(first_file(format));
    }
}

static void test_same_bytes_again(const void *format)
{
    const reel_encoding encoding = plan_for(format);
    const int64_t size = encode(&encoding, ball_on_white);
    g_autoptr(GBytes) first = contents_of(scratch(first_file(format)));
    g_assert_cmpint(encode(&encoding, ball_on_white), ==, size);
    g_autoptr(GBytes) second = contents_of(scratch(first_file(format)));
    g_assert_true(g_bytes_equal(first, second));
    if (!g_str_has_suffix(encoding.path, "/"))
        g_assert_cmpint(g_bytes_get_size(first), ==, size);
}

static void test_names_are_only_names(void)
{
    const char *const names[] = {"a:b.mp4", "pipe:1.mp4", "100%/x%d.gif", "弹簧 1.mp4", "50%d.png"};
    g_autofree char *started_in = g_get_current_dir();
    g_assert_cmpint(g_chdir(scratch("")), ==, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        reel_encoding encoding = plan(names[i], 32, 32, 1);
        encoding.path = names[i];
        const int64_t size = encode(&encoding, ball_on_white);
        g_autoptr(GBytes) bytes = contents_of(scratch(names[i]));
        g_assert_cmpint(g_bytes_get_size(bytes), ==, size);
        g_assert_cmpint(count_entries("."), ==, i + 1);
    }
    g_assert_cmpint(g_chdir(started_in), ==, 0);
}

static void test_missing_parts_are_named(void)
{
    const reel_recipe recipes[] = {
        {"mp4", {"absent", "lacking"}}, {"absent", {"png"}}, {"mp4", {"png"}, {"absent"}}};
    const char *const names[] = {"encoder absent or lacking", "muxer absent", "encoder absent"};
    for (size_t i = 0; i < G_N_ELEMENTS(recipes); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(reel_recipe_check(&recipes[i], true, &error));
        g_assert_nonnull(strstr(error->message, names[i]));
    }
    g_assert_true(reel_recipe_check(&recipes[2], false, NULL));
}

static uint32_t ball_that_pauses(int x, int y, int frame)
{
    return ball_on_white(x, y, MIN(frame / 3, 10));
}

static void test_folder_replaces_only_its_frames(void)
{
    put_old_file("frames/frame-00040.png");
    put_old_file("frames/frame-100000.png");
    put_old_file("frames/frame-1.png");
    put_old_file("frames/notes.txt");
    const reel_encoding encoding = plan("frames/", 70, 50, 40);
    const rlim_t before = set_limit(RLIMIT_NOFILE, 24);
    encode(&encoding, ball_that_pauses);
    set_limit(RLIMIT_NOFILE, before);

    g_assert_cmpint(count_entries(encoding.path), ==, 42);
    assert_old_file("frames/frame-1.png");
    assert_old_file("frames/notes.txt");
    for (int frame = 0; frame < encoding.frame_count; frame++) {
        g_autofree char *name = g_strdup_printf("frames/frame-%05d.png", frame);
        g_auto(playback) played = play(scratch(name));
        g_assert_cmpint(worst_error(&played, 0, ball_that_pauses, frame), ==, 0);
    }
}

static void test_failed_folder_commit_is_undone(void)
{
    const char *const names[] = {"frames/frame-00000.png", "frames/frame-00002.png/mine",
                                 "frames/frame-00009.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        put_old_file(names[i]);
    const reel_encoding encoding = plan("frames/", 32, 32, 5);
    g_autoptr(GError) error = NULL;
    int64_t size = 0;
    g_autoptr(reel_encoder) encoder = try_to_finish(&encoding, ball_on_white, &size, NULL);
    g_assert_false(reel_encoder_commit(encoder, &error));
    g_assert_nonnull(strstr(error->message, "cannot write the frames"));
    g_assert_cmpint(count_entries(encoding.path), ==, G_N_ELEMENTS(names));
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        assert_old_file(names[i]);
}

static void add_for_each_format(const char *name, GTestDataFunc test)
{
    for (const reel_format *const *format = reel_formats; *format; format++) {
        const char *extension = (*format)->extension;
        g_autofree char *path =
            g_strdup_printf("/files/%s/%s", name, *extension == '/' ? "folder" : extension);
        g_test_add_data_func(path, *format, test);
    }
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    add_for_each_format("nothing-shows-before-commit", test_nothing_shows_before_commit);
    add_for_each_format("abandoned-midway", test_abandoned_midway);
    add_for_each_format("full-disk", test_full_disk);
    add_for_each_format("same-bytes-again", test_same_bytes_again);
    g_test_add_func("/files/names-are-only-names", test_names_are_only_names);
    g_test_add_func("/files/missing-parts-are-named", test_missing_parts_are_named);
    g_test_add_func("/files/folder-replaces-only-its-frames", test_folder_replaces_only_its_frames);
    g_test_add_func("/files/failed-folder-commit-is-undone", test_failed_folder_commit_is_undone);
    return g_test_run();
}
