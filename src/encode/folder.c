// The new frames are written to one hidden folder and the old ones moved to another, so that every step until
// the last can be undone.
#include "encode/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "core/outfile.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

enum { LEAST_DIGITS = 5 };

static bool is_frame_name(const char *name)
{
    if (!g_str_has_prefix(name, "frame-"))
        return false;
    const char *number = name + strlen("frame-");
    const size_t digits = strspn(number, "0123456789");
    return digits >= LEAST_DIGITS && g_str_equal(number + digits, ".png");
}

/// Moves the frames in @p from, or deletes them if @p to is NULL. Returns an errno.
static int move_frames(const char *from, const char *to)
{
    g_autoptr(GDir) listing = g_dir_open(from, 0, NULL);
    if (!listing)
        return errno;
    for (const char *name = NULL; (name = g_dir_read_name(listing));) {
        if (!is_frame_name(name))
            continue;
        g_autofree char *source = g_build_filename(from, name, NULL);
        g_autofree char *target = to ? g_build_filename(to, name, NULL) : NULL;
        if (g_file_test(source, G_FILE_TEST_IS_DIR))
            return EISDIR;
        if ((target ? g_rename(source, target) : g_unlink(source)) != 0)
            return errno;
    }
    return 0;
}

/// Returns an errno.
static int split_spool(const char *spool, const int *sizes, int count, const char *folder)
{
    g_autoptr(FILE) input = fopen(spool, "rbe");
    if (!input)
        return errno;
    // Names of one length sort in order.
    const int digits = MAX(LEAST_DIGITS, g_snprintf(NULL, 0, "%d", count - 1));
    for (int i = 0; i < count; i++) {
        g_autofree char *path = g_strdup_printf("%s/frame-%0*d.png", folder, digits, i);
        g_autofree char *bytes = g_malloc(sizes[i]);
        if (fread(bytes, sizes[i], 1, input) != 1)
            return EIO;
        FILE *output = fopen(path, "wbe");
        if (!output)
            return errno;
        const bool written = fwrite(bytes, sizes[i], 1, output) == 1;
        if (fclose(output) != 0 || !written)
            return errno;
    }
    return 0;
}

/// Returns an errno.
static int swap_frames(const char *folder, const char *incoming, const char *outgoing)
{
    // Two runs take turns, so the frames that are left are all of one. Some file systems have no locks.
    const int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(lock, LOCK_EX);
    int cause = move_frames(folder, outgoing);
    if (cause == 0) {
        cause = move_frames(incoming, folder);
        move_frames(cause == 0 ? outgoing : folder, NULL);
    }
    if (cause != 0)
        move_frames(outgoing, folder);
    if (lock >= 0)
        close(lock);
    return cause;
}

bool reel_folder_replace_frames(const char *folder, const char *spool, const int *sizes, int count,
                                GError **error)
{
    g_autofree char *incoming = g_build_filename(folder, ".springreel-new-XXXXXX", NULL);
    g_autofree char *outgoing = g_build_filename(folder, ".springreel-old-XXXXXX", NULL);
    g_autofree char *kept = reel_nearest_folder(folder);
    const bool has_folders =
        g_mkdir_with_parents(folder, 0777) == 0 && g_mkdtemp(incoming) && g_mkdtemp(outgoing);
    int cause = has_folders ? split_spool(spool, sizes, count, incoming) : errno;
    if (cause == 0)
        cause = swap_frames(folder, incoming, outgoing);
    move_frames(incoming, NULL);
    g_rmdir(incoming);
    g_rmdir(outgoing);
    reel_prune_folders(folder, kept);
    return cause == 0 ||
           reel_fail(error, REEL_FAILED, "%s: cannot write the frames: %s", folder, g_strerror(cause));
}
