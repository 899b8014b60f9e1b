#include "pipeline/batch_ledger.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "pipeline/batch_hash.h"
#include "pipeline/batch_manifest.h"

struct reel_ledger {
    const reel_batch_plan *plan;
    reel_arena *arena;
    GHashTable *receipts; ///< A file's name -> a GPtrArray of its receipts.
    const char *manifest; ///< The name of this run's.
    const char *journal_path;
    int folder, journal;
};

static void remember(void *user, const reel_receipt *receipt)
{
    reel_ledger *ledger = user;
    GPtrArray *known = g_hash_table_lookup(ledger->receipts, receipt->file);
    for (guint i = 0; known && i < known->len; i++) {
        const reel_receipt *other = known->pdata[i];
        if (g_str_equal(other->hash.text, receipt->hash.text) &&
            g_str_equal(other->sha256.text, receipt->sha256.text))
            return;
    }
    reel_receipt *copy = reel_arena_copy(ledger->arena, receipt, sizeof *receipt);
    copy->file = reel_arena_text(ledger->arena, receipt->file, strlen(receipt->file));
    if (!known)
        g_hash_table_insert(ledger->receipts, (char *)copy->file, known = g_ptr_array_new());
    g_ptr_array_add(known, copy);
}

static bool fail_to_write(const reel_ledger *ledger, GError **error)
{
    return reel_fail(error, REEL_FAILED, "%s: cannot write in this folder: %s", ledger->plan->settings.folder,
                     g_strerror(errno));
}

static bool is_manifest(const char *name)
{
    return g_str_has_prefix(name, "manifest") &&
           g_regex_match_simple("^manifest(-\\d+-of-\\d+)?\\.json\\z", name, G_REGEX_RAW, 0);
}

// It is named ".MANIFEST.UNIQUE.journal".
static bool is_journal(const char *name)
{
    return g_str_has_prefix(name, ".manifest") && g_str_has_suffix(name, ".journal");
}

// A run holds a lock on its journal for as long as it lives.
static bool is_abandoned(const char *journal)
{
    const int descriptor = open(journal, O_RDWR | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    const bool is_held = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(descriptor);
    return !is_held;
}

/// @param only If not NULL, reads only this manifest and its journals.
/// @param spent If not NULL, collects the paths of the journals that nobody will add to.
static bool read_folder(reel_ledger *ledger, const char *only, GPtrArray *spent, GError **error)
{
    g_autoptr(GDir) folder = g_dir_open(ledger->plan->settings.folder, 0, NULL);
    for (const char *name = NULL; folder && (name = g_dir_read_name(folder));) {
        const bool journal = is_journal(name);
        if (!(journal || is_manifest(name)) || (only && !g_str_has_prefix(name + journal, only)))
            continue;
        g_autofree char *path = reel_batch_path(ledger->plan, name);
        if (!journal && !reel_manifest_read(path, remember, ledger, error))
            return false;
        if (journal && spent && is_abandoned(path))
            g_ptr_array_add(spent, g_strdup(path));
        if (journal)
            reel_journal_read(path, remember, ledger);
    }
    return true;
}

// The folder's lock keeps runs from reading while another merges. Where a file system has no locks, the worst
// outcome is a lost receipt, and so a clip rendered again.
reel_ledger *reel_ledger_open(const reel_batch_plan *plan, GError **error)
{
    const reel_batch_options *settings = &plan->settings;
    g_autoptr(reel_ledger) ledger = g_new(reel_ledger, 1);
    *ledger =
        (reel_ledger){plan, reel_arena_new(),
                      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
                      .folder = -1, .journal = -1};
    ledger->manifest = settings->shard ? reel_arena_printf(ledger->arena, "manifest-%d-of-%d.json",
                                                           settings->shard, settings->shard_count)
                                       : "manifest.json";
    g_autofree char *unique = g_uuid_string_random();
    ledger->journal_path =
        reel_arena_printf(ledger->arena, "%s/.%s.%s.journal", settings->folder, ledger->manifest, unique);

    if (g_mkdir_with_parents(settings->folder, 0777) == 0)
        ledger->folder = open(settings->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (ledger->folder >= 0) {
        flock(ledger->folder, LOCK_SH);
        if (!read_folder(ledger, NULL, NULL, error))
            return NULL;
        ledger->journal = open(ledger->journal_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }
    if (ledger->journal < 0) {
        fail_to_write(ledger, error);
        return NULL;
    }
    flock(ledger->journal, LOCK_EX);
    flock(ledger->folder, LOCK_UN);
    return g_steal_pointer(&ledger);
}

void reel_ledger_free(reel_ledger *ledger)
{
    if (!ledger)
        return;
    if (ledger->journal >= 0) {
        // One that could not be merged stays for the next run, unless it is empty.
        if (lseek(ledger->journal, 0, SEEK_CUR) == 0)
            unlink(ledger->journal_path);
        close(ledger->journal);
    }
    if (ledger->folder >= 0)
        close(ledger->folder);
    g_hash_table_unref(ledger->receipts);
    reel_arena_free(ledger->arena);
    g_free(ledger);
}

static bool has_size(const reel_ledger *ledger, const reel_receipt *receipt)
{
    struct stat status;
    return fstatat(ledger->folder, receipt->file, &status, 0) == 0 && S_ISREG(status.st_mode) &&
           status.st_size == receipt->bytes;
}

const reel_receipt *reel_ledger_find(const reel_ledger *ledger, const char *file, const reel_digest *hash)
{
    const GPtrArray *known = g_hash_table_lookup(ledger->receipts, file);
    g_autofree char *path = reel_batch_path(ledger->plan, file);
    for (guint i = 0; known && i < known->len; i++) {
        const reel_receipt *receipt = known->pdata[i];
        reel_digest now;
        if (g_str_equal(receipt->hash.text, hash->text) && has_size(ledger, receipt) &&
            reel_digest_file(path, &now, NULL) && g_str_equal(receipt->sha256.text, now.text))
            return receipt;
    }
    return NULL;
}

bool reel_ledger_add(reel_ledger *ledger, const reel_receipt *receipt, GError **error)
{
    g_autoptr(GString) line = g_string_new(NULL);
    reel_journal_append(receipt, line);
    errno = ENOSPC; // What a short write means.
    return write(ledger->journal, line->str, line->len) == (ssize_t)line->len || fail_to_write(ledger, error);
}

static int compare_receipts(const void *a, const void *b)
{
    return strcmp((*(const reel_receipt *const *)a)->file, (*(const reel_receipt *const *)b)->file);
}

// What other batches, or wider sweeps, left in the folder is worth remembering while it is there.
static GPtrArray *other_receipts(reel_ledger *ledger)
{
    const reel_batch_plan *plan = ledger->plan;
    for (size_t i = 0; i < plan->item_count; i++) {
        for (size_t format = 0; format < plan->format_count; format++) {
            if (plan->items[i].files[format].ready)
                g_hash_table_remove(ledger->receipts, plan->items[i].files[format].receipt.file);
        }
    }
    GPtrArray *others = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, ledger->receipts);
    for (GPtrArray *known = NULL; g_hash_table_iter_next(&each, NULL, (gpointer *)&known);) {
        for (guint i = 0; i < known->len; i++) {
            if (has_size(ledger, known->pdata[i]))
                g_ptr_array_add(others, known->pdata[i]);
        }
    }
    g_ptr_array_sort(others, compare_receipts);
    return others;
}

bool reel_ledger_close(reel_ledger *ledger, bool with_gallery, GError **error)
{
    const reel_batch_plan *plan = ledger->plan;
    g_autoptr(GPtrArray) spent = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(spent, g_strdup(ledger->journal_path));
    // Other runs may have ended since the folder was read. The lock lasts until the ledger is freed.
    flock(ledger->folder, LOCK_EX);
    g_hash_table_remove_all(ledger->receipts);
    if (!read_folder(ledger, plan->settings.shard ? ledger->manifest : NULL, spent, error))
        return false;
    g_autoptr(GPtrArray) others = other_receipts(ledger);
    g_autofree char *path = reel_batch_path(plan, ledger->manifest);
    if (!reel_manifest_write(path, plan, others, error))
        return false;
    for (guint i = 0; i < spent->len; i++)
        unlink(spent->pdata[i]);
    // Other shards may be at work on machines whose locks this one cannot see.
    if (!plan->settings.shard)
        reel_outfile_tidy(plan->settings.folder);
    return !with_gallery || reel_gallery_write(plan, error);
}
