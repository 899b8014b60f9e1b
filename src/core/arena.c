#include "core/arena.h"

#include <stdalign.h>
#include <string.h>

enum { BLOCK_BYTES = 32 << 10 };

typedef struct owned {
    void *object;
    GDestroyNotify release;
} owned;

struct reel_arena {
    GArray *owned;
    char *next;
    size_t left;
};

reel_arena *reel_arena_new(void)
{
    reel_arena *arena = g_new0(reel_arena, 1);
    arena->owned = g_array_new(false, false, sizeof(owned));
    return arena;
}

void reel_arena_free(reel_arena *arena)
{
    if (!arena)
        return;
    for (guint i = arena->owned->len; i-- > 0;) {
        const owned *entry = &g_array_index(arena->owned, owned, i);
        entry->release(entry->object);
    }
    g_array_unref(arena->owned);
    g_free(arena);
}

void *reel_arena_adopt(reel_arena *arena, void *object, GDestroyNotify release)
{
    const owned entry = {object, release};
    if (object)
        g_array_append_val(arena->owned, entry);
    return object;
}

void *reel_arena_alloc(reel_arena *arena, size_t size)
{
    size = (MAX(size, 1) + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (size > BLOCK_BYTES / 4)
        return reel_arena_adopt(arena, g_malloc0(size), g_free);
    if (size > arena->left) {
        arena->next = reel_arena_adopt(arena, g_malloc0(BLOCK_BYTES), g_free);
        arena->left = BLOCK_BYTES;
    }
    arena->left -= size;
    arena->next += size;
    return arena->next - size;
}

void *reel_arena_copy(reel_arena *arena, const void *data, size_t size)
{
    void *copy = reel_arena_alloc(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *reel_arena_text(reel_arena *arena, const char *text, size_t length)
{
    return memcpy(reel_arena_alloc(arena, length + 1), text, length);
}

char *reel_arena_printf(reel_arena *arena, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *text = g_strdup_vprintf(format, args);
    va_end(args);
    return reel_arena_adopt(arena, text, g_free);
}
