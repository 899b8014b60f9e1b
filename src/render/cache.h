// Keeps what took long to make for as long as every frame uses it.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/// The first member of whatever is kept.
typedef struct reel_cached {
    uint64_t key;
    bool used;
} reel_cached;

typedef GHashTable reel_cache;

static inline reel_cache *reel_cache_new(GDestroyNotify free_entry)
{
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_entry);
}

static inline void *reel_cache_find(reel_cache *cache, uint64_t key)
{
    reel_cached *entry = g_hash_table_lookup(cache, &key);
    if (entry)
        entry->used = true;
    return entry;
}

static inline void *reel_cache_add(reel_cache *cache, uint64_t key, reel_cached *entry)
{
    *entry = (reel_cached){key, true};
    g_hash_table_add(cache, entry);
    return entry;
}

static inline gboolean reel_cached_went_unused(gpointer key G_GNUC_UNUSED, gpointer value,
                                               gpointer data G_GNUC_UNUSED)
{
    reel_cached *entry = value;
    const bool used = entry->used;
    entry->used = false;
    return !used;
}

/// Drops what was neither found nor added since the last time.
static inline void reel_cache_tidy(reel_cache *cache)
{
    g_hash_table_foreach_remove(cache, reel_cached_went_unused, NULL);
}
