#include "pipeline/batch_hash.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/number.h"

struct reel_hasher {
    pthread_mutex_t lock;
    GHashTable *digests; ///< A file's identity -> reel_digest.
};

static reel_digest digest_of(GChecksum *sum)
{
    reel_digest digest;
    g_strlcpy(digest.text, g_checksum_get_string(sum), sizeof digest.text);
    return digest;
}

static bool fail_to_read(const char *path, GError **error)
{
    return reel_fail(error, REEL_BAD_INPUT, "cannot read '%s': %s; check the path", path, g_strerror(errno));
}

bool reel_digest_file(const char *path, reel_digest *digest, GError **error)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail_to_read(path, error);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    guchar block[1 << 16];
    ssize_t size = 0;
    while ((size = read(descriptor, block, sizeof block)) > 0)
        g_checksum_update(sum, block, size);
    const bool whole = size == 0 || fail_to_read(path, error);
    close(descriptor);
    *digest = digest_of(sum);
    return whole;
}

reel_hasher *reel_hasher_new(void)
{
    reel_hasher *hasher = g_new0(reel_hasher, 1);
    pthread_mutex_init(&hasher->lock, NULL);
    hasher->digests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return hasher;
}

void reel_hasher_free(reel_hasher *hasher)
{
    if (!hasher)
        return;
    g_hash_table_unref(hasher->digests);
    pthread_mutex_destroy(&hasher->lock);
    g_free(hasher);
}

// The NUL keeps one text from running into the next.
static void add_text(GChecksum *sum, const char *text)
{
    g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static void add_count(GChecksum *sum, size_t count)
{
    const guint32 portable = GUINT32_TO_LE((guint32)count);
    g_checksum_update(sum, (const guchar *)&portable, sizeof portable);
}

// A file is read once. Its time serves only to notice an edit while the batch runs.
static bool add_file(reel_hasher *hasher, GChecksum *sum, const char *path, GError **error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return fail_to_read(path, error);
    if (!S_ISREG(status.st_mode))
        return reel_fail(error, REEL_BAD_INPUT,
                         "'%s' is not a regular file, and a batch reads it many times; save it as one", path);
    g_autofree char *identity =
        g_strdup_printf("%ju %ju %jd %jd.%ld", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino,
                        (intmax_t)status.st_size, (intmax_t)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    pthread_mutex_lock(&hasher->lock);
    reel_digest fresh, *digest = g_hash_table_lookup(hasher->digests, identity);
    if (!digest && reel_digest_file(path, &fresh, error)) {
        digest = g_memdup2(&fresh, sizeof fresh);
        g_hash_table_insert(hasher->digests, g_steal_pointer(&identity), digest);
    }
    pthread_mutex_unlock(&hasher->lock);
    if (digest)
        add_text(sum, digest->text);
    return digest != NULL;
}

typedef struct walk {
    GChecksum *sum;
    const reel_node *vars;
    GPtrArray *used; ///< The variables that have been mentioned, as entries of `vars`, in that order.
    GHashTable *is_used;
} walk;

static void add_node(walk *w, const reel_node *node)
{
    add_count(w->sum, node->kind);
    add_count(w->sum, node->count);
    add_text(w->sum, node->text);
    const char *rest = node->text;
    for (char *found; (found = reel_next_mention(&rest));) {
        g_autofree char *name = found;
        reel_entry *variable = (reel_entry *)reel_node_entry(w->vars, name);
        if (variable && g_hash_table_add(w->is_used, variable))
            g_ptr_array_add(w->used, variable);
    }
    for (size_t i = 0; i < node->count; i++) {
        if (node->entries[i].key)
            add_node(w, node->entries[i].key);
        add_node(w, node->entries[i].value);
    }
}

static void add_scene(GChecksum *sum, const reel_node *document, const reel_node *vars)
{
    g_autoptr(reel_arena) arena = reel_arena_new();
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    g_autoptr(GHashTable) is_used = g_hash_table_new(NULL, NULL);
    walk w = {sum, vars, used, is_used};
    // These count only through the variables and scenes that they give.
    for (const char *const *key = REEL_CHOICES("vars", "sweep", "sequence"); *key; key++)
        document = reel_node_with(arena, document, *key, NULL);
    add_node(&w, document);
    // The list grows where one variable mentions another.
    for (guint i = 0; i < used->len; i++) {
        const reel_entry *variable = used->pdata[i];
        add_text(sum, variable->key->text);
        add_node(&w, variable->value);
    }
}

static void add_structure(GChecksum *sum, const reel_part *part)
{
    add_count(sum, part->stage_count);
    add_count(sum, part->entry_count);
    for (size_t i = 0; i < part->entry_count; i++)
        add_structure(sum, &part->entries[i]);
}

bool reel_hash_clip(reel_hasher *hasher, const reel_clip *clip, reel_digest *hash, GError **error)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    add_text(sum, reel_version());
    add_structure(sum, &clip->root);
    for (guint i = 0; i < clip->documents->len; i += 2)
        add_scene(sum, clip->documents->pdata[i], clip->documents->pdata[i + 1]);
    g_autoptr(GHashTable) added = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < clip->files->len; i++) {
        char *path = clip->files->pdata[i];
        if (g_hash_table_add(added, path) && !add_file(hasher, sum, path, error))
            return false;
    }
    *hash = digest_of(sum);
    return true;
}

reel_digest reel_hash_output(const reel_digest *clip, const reel_job *format, const reel_options *options)
{
    const bool is_preview = format->format && format->format->preview;
    const double numbers[] = {
        options->pointer != NULL,
        options->fit,
        options->duration,
        options->fps,
        options->scale,
        options->width,
        options->height,
        options->from,
        options->to,
        options->has_at && reel_job_is_still(format) ? options->at : -1,
        options->quality,
        options->loop == REEL_LOOP_ONCE && !is_preview ? REEL_LOOP_FOREVER : options->loop,
        reel_job_shrinks(format) ? (double)options->max_size : 0,
    };
    g_autoptr(GString) text = g_string_new(format->path);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        reel_append_number(g_string_append_c(text, ' '), numbers[i]);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    add_text(sum, clip->text);
    add_text(sum, text->str);
    add_text(sum, options->columns ? options->columns : "");
    add_text(sum, options->time_unit ? options->time_unit : "");
    return digest_of(sum);
}
