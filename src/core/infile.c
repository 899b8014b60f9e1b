#include "core/infile.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

bool reel_is_special_file(const char *path)
{
    // The kernel's own files, some of which wait for ever, are regular but take no room.
    struct statvfs system;
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode) &&
           (!S_ISREG(status.st_mode) ||
            (status.st_size == 0 && statvfs(path, &system) == 0 && system.f_blocks == 0));
}

char *reel_read_file(const char *path, const char *what, size_t limit, reel_pos pos, size_t *size,
                     GError **error)
{
    if (pos.source && reel_is_special_file(path)) {
        reel_report_at(error, pos, "the %s '%s' is not a regular file; save it to one", what, path);
        return NULL;
    }
    g_autoptr(FILE) file = fopen(path, "rbe");
    struct stat status;
    if (!file || fstat(fileno(file), &status) != 0) {
        reel_report_at(error, pos, "cannot read the %s '%s': %s; check the path", what, path,
                       g_strerror(errno));
        return NULL;
    }
    // A pipe has no size to go by, so the limit also bounds the reading.
    const size_t expected = (size_t)status.st_size;
    g_autoptr(GString) bytes = g_string_sized_new(MIN(expected, limit) + 1);
    char block[1 << 16];
    while (expected <= limit && bytes->len <= limit && !feof(file)) {
        g_string_append_len(bytes, block, (gssize)fread(block, 1, sizeof block, file));
        if (ferror(file)) {
            reel_report_at(error, pos, "cannot read the %s '%s': %s; check the path", what, path,
                           g_strerror(errno));
            return NULL;
        }
    }
    if (expected > limit || bytes->len > limit) {
        reel_report_at(error, pos, "the %s '%s' is over the limit of %zu MB; make it smaller", what, path,
                       limit >> 20);
        return NULL;
    }
    *size = bytes->len;
    return g_string_free(g_steal_pointer(&bytes), false);
}
