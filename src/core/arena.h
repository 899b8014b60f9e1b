// Memory that is freed all at once: documents, scenes and pictures live in arenas.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct reel_arena reel_arena;

reel_arena *reel_arena_new(void);
void reel_arena_free(reel_arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_arena, reel_arena_free)

/// Zeroed, and aligned for any type.
void *reel_arena_alloc(reel_arena *arena, size_t size) G_GNUC_MALLOC __attribute__((returns_nonnull));
#define reel_arena_array(arena, type, count) ((type *)reel_arena_alloc(arena, sizeof(type) * (size_t)(count)))

void *reel_arena_copy(reel_arena *arena, const void *data, size_t size);
char *reel_arena_text(reel_arena *arena, const char *text, size_t length);
char *reel_arena_printf(reel_arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

/// Has @p release called on @p object when the arena is freed. Returns @p object.
void *reel_arena_adopt(reel_arena *arena, void *object, GDestroyNotify release);
