#include "core/outfile.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define HIDDEN_PREFIX ".springreel-"
#define HIDDEN_SUFFIX ".tmp"

struct reel_outfile {
    char *path;
    char *folder;
    char *kept; ///< Once folders have been made for it, the one that was there before.
    char *draft;
    char *hidden; ///< A unique name beside `path`, from which the file is renamed.
    bool named;   ///< Whether `hidden` exists.
    int descriptor;
};

static bool fail_with_errno(const reel_outfile *file, GError **error)
{
    return reel_fail(error, REEL_FAILED, "%s: cannot write: %s", file->path, g_strerror(errno));
}

char *reel_nearest_folder(const char *folder)
{
    g_autofree char *above = g_path_get_dirname(folder);
    return access(folder, F_OK) != 0 && errno == ENOENT && !g_str_equal(above, folder)
               ? reel_nearest_folder(above)
               : g_strdup(folder);
}

void reel_prune_folders(const char *folder, const char *kept)
{
    g_autofree char *above = g_path_get_dirname(folder);
    if (g_str_equal(folder, kept) || g_str_equal(folder, above))
        return;
    rmdir(folder);
    reel_prune_folders(above, kept);
}

static bool make_folder(reel_outfile *file)
{
    file->kept = reel_nearest_folder(file->folder);
    return g_mkdir_with_parents(file->folder, 0777) == 0;
}

// Some file systems, such as NFS, have no nameless files; there the draft is a hidden one.
static bool create_draft(reel_outfile *file)
{
#ifdef O_TMPFILE
    // Its own folder is not made yet, so that a killed process leaves no empty one.
    g_autofree char *nearest = reel_nearest_folder(file->folder);
    file->descriptor = open(nearest, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    if (file->descriptor >= 0) {
        file->draft = g_strdup_printf("/proc/self/fd/%d", file->descriptor);
        return true;
    }
#endif
    if (!make_folder(file))
        return false;
    file->descriptor = open(file->hidden, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
    file->named = file->descriptor >= 0;
    file->draft = g_strdup(file->hidden);
    return file->named;
}

// Renaming would replace a folder's or a device's entry rather than write to it.
static bool is_replaceable(const char *path, GError **error)
{
    struct stat existing;
    if (stat(path, &existing) == 0 && !S_ISREG(existing.st_mode))
        return reel_fail(error, REEL_FAILED, "%s: cannot write: it exists and is not a regular file", path);
    return true;
}

reel_outfile *reel_outfile_open(const char *path, GError **error)
{
    g_autoptr(reel_outfile) file = g_new0(reel_outfile, 1);
    g_autofree char *unique = g_uuid_string_random();
    file->descriptor = -1;
    file->path = g_strdup(path);
    file->folder = g_path_get_dirname(path);
    file->hidden = g_strdup_printf("%s/" HIDDEN_PREFIX "%s" HIDDEN_SUFFIX, file->folder, unique);
    if (!is_replaceable(path, error))
        return NULL;
    if (!create_draft(file)) {
        fail_with_errno(file, error);
        return NULL;
    }
    // Tells reel_outfile_tidy that the draft is in use.
    flock(file->descriptor, LOCK_EX);
    return g_steal_pointer(&file);
}

void reel_outfile_tidy(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; entries && (name = g_dir_read_name(entries));) {
        if (!g_str_has_prefix(name, HIDDEN_PREFIX) || !g_str_has_suffix(name, HIDDEN_SUFFIX))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        const int descriptor = open(path, O_RDWR | O_NOFOLLOW | O_CLOEXEC);
        if (descriptor < 0)
            continue;
        // An empty one may be too new to have been locked.
        if (lseek(descriptor, 0, SEEK_END) > 0 && flock(descriptor, LOCK_EX | LOCK_NB) == 0)
            unlink(path);
        close(descriptor);
    }
}

void reel_outfile_free(reel_outfile *file)
{
    if (!file)
        return;
    if (file->named)
        unlink(file->hidden);
    if (file->descriptor >= 0)
        close(file->descriptor);
    if (file->kept)
        reel_prune_folders(file->folder, file->kept);
    g_free(file->path);
    g_free(file->folder);
    g_free(file->kept);
    g_free(file->draft);
    g_free(file->hidden);
    g_free(file);
}

const char *reel_outfile_draft(const reel_outfile *file)
{
    return file->draft;
}

bool reel_outfile_write(reel_outfile *file, const void *data, size_t size, GError **error)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(file->descriptor, (const char *)data + done, size - done);
        if (written < 0 && errno != EINTR)
            return fail_with_errno(file, error);
        done += (size_t)MAX(written, 0);
    }
    return true;
}

gint64 reel_outfile_size(const reel_outfile *file)
{
    struct stat status;
    return fstat(file->descriptor, &status) == 0 ? status.st_size : 0;
}

bool reel_outfile_commit(reel_outfile *file, GError **error)
{
    if (!file->named &&
        (!make_folder(file) || linkat(AT_FDCWD, file->draft, AT_FDCWD, file->hidden, AT_SYMLINK_FOLLOW) != 0))
        return fail_with_errno(file, error);
    file->named = true;
    if (rename(file->hidden, file->path) != 0)
        return fail_with_errno(file, error);
    file->named = false;
    return true;
}

bool reel_outfile_probe(const char *path, GError **error)
{
    g_autoptr(reel_outfile) file = reel_outfile_open(path, error);
    return file != NULL;
}

bool reel_write_file(const char *path, const void *data, size_t size, GError **error)
{
    g_autoptr(reel_outfile) file = reel_outfile_open(path, error);
    return file && reel_outfile_write(file, data, size, error) && reel_outfile_commit(file, error);
}
