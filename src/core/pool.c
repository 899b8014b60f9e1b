// POSIX threads rather than GLib's, whose locks ThreadSanitizer cannot see.
#include "core/pool.h"

#include <glib.h>
#include <pthread.h>
#include <stdbool.h>

enum { MAX_THREADS = 256 };

struct reel_pool {
    pthread_mutex_t lock;
    pthread_cond_t has_work, is_done;
    pthread_t threads[MAX_THREADS];
    int size, started, numbered;
    bool stopping;
    reel_task *task;
    void *data;
    size_t next, count, finished;
};

int reel_thread_count(int jobs)
{
    return MIN(jobs > 0 ? jobs : (int)g_get_num_processors(), MAX_THREADS);
}

reel_pool *reel_pool_new(int size)
{
    reel_pool *pool = g_new0(reel_pool, 1);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->has_work, NULL);
    pthread_cond_init(&pool->is_done, NULL);
    pool->size = size;
    return pool;
}

void reel_pool_free(reel_pool *pool)
{
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->started; i++)
        pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->has_work);
    pthread_cond_destroy(&pool->is_done);
    pthread_mutex_destroy(&pool->lock);
    g_free(pool);
}

// Called, and returns, with the lock held.
static void take_tasks(reel_pool *pool, int worker)
{
    while (pool->next < pool->count) {
        const size_t index = pool->next++;
        pthread_mutex_unlock(&pool->lock);
        pool->task(pool->data, index, worker);
        pthread_mutex_lock(&pool->lock);
        if (++pool->finished == pool->count)
            pthread_cond_signal(&pool->is_done);
    }
}

static void *work(void *data)
{
    reel_pool *pool = data;
    pthread_mutex_lock(&pool->lock);
    const int worker = ++pool->numbered;
    for (take_tasks(pool, worker); !pool->stopping; take_tasks(pool, worker))
        pthread_cond_wait(&pool->has_work, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

void reel_pool_run(reel_pool *pool, size_t count, reel_task *task, void *data)
{
    if (!pool || pool->size == 1 || count < 2) {
        for (size_t i = 0; i < count; i++)
            task(data, i, 0);
        return;
    }
    pthread_mutex_lock(&pool->lock);
    while ((size_t)pool->started + 1 < MIN((size_t)pool->size, count) &&
           pthread_create(&pool->threads[pool->started], NULL, work, pool) == 0)
        pool->started++;
    pool->task = task;
    pool->data = data;
    pool->count = count;
    pool->next = pool->finished = 0;
    pthread_cond_broadcast(&pool->has_work);
    take_tasks(pool, 0);
    while (pool->finished < count)
        pthread_cond_wait(&pool->is_done, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
