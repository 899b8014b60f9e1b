#include "window/watch.h"

#include <sys/stat.h>

enum { POLL_MICROSECONDS = 50000 };

struct watch {
    GHashTable *stamps; ///< By path.
    gint64 polled;
    bool changing;
};

static char *stamp_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return NULL;
    return g_strdup_printf("%ju %jd %jd.%ld", (uintmax_t)status.st_ino, (intmax_t)status.st_size,
                           (intmax_t)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

watch *watch_new(void)
{
    watch *w = g_new0(watch, 1);
    w->stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return w;
}

void watch_free(watch *w)
{
    g_hash_table_unref(w->stamps);
    g_free(w);
}

// A known file keeps its stamp from before the load, so that a save during the load is not missed.
void watch_add(void *user, const char *path)
{
    watch *w = user;
    if (!g_hash_table_contains(w->stamps, path))
        g_hash_table_insert(w->stamps, g_strdup(path), stamp_of(path));
}

bool watch_saved(watch *w)
{
    const gint64 now = g_get_monotonic_time();
    if (now - w->polled < POLL_MICROSECONDS)
        return false;
    w->polled = now;
    const bool was_changing = w->changing;
    w->changing = false;
    GHashTableIter files;
    gpointer path = NULL, known = NULL;
    for (g_hash_table_iter_init(&files, w->stamps); g_hash_table_iter_next(&files, &path, &known);) {
        char *stamp = stamp_of(path);
        w->changing |= g_strcmp0(stamp, known) != 0;
        g_hash_table_iter_replace(&files, stamp);
    }
    // An editor may empty a file before it writes it, and an empty preset is a valid one.
    return was_changing && !w->changing;
}
