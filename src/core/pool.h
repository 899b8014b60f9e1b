// A parallel `for`.
#pragma once

#include <stddef.h>

typedef struct reel_pool reel_pool;

/// @p worker is below the pool's size, and no two calls that run at once share it.
typedef void reel_task(void *data, size_t index, int worker);

/// Its size counts the calling thread. The others start when they are first needed.
reel_pool *reel_pool_new(int size);
void reel_pool_free(reel_pool *pool);

/// Calls @p task for each index below @p count, and returns when all are done. With no pool, it does so in
/// order.
void reel_pool_run(reel_pool *pool, size_t count, reel_task *task, void *data);

/// The threads to use for a request of @p jobs, where 0 asks for one on each processor.
int reel_thread_count(int jobs);
