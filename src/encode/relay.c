#include "encode/relay.h"

#include <pthread.h>

// POSIX locks rather than GLib's, which ThreadSanitizer cannot see.
struct reel_relay {
    reel_relay_run *run;
    GDestroyNotify free_job;
    void *context;
    int depth;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t moved;
    void **jobs; ///< A ring of `depth`.
    int64_t pushed, done;
    bool stopping;
    GError *failure;
};

static void *run_jobs(void *data)
{
    reel_relay *relay = data;
    pthread_mutex_lock(&relay->lock);
    while (!relay->stopping && !relay->failure) {
        if (relay->done == relay->pushed) {
            pthread_cond_wait(&relay->moved, &relay->lock);
            continue;
        }
        void *job = relay->jobs[relay->done % relay->depth];
        GError *failure = NULL;
        pthread_mutex_unlock(&relay->lock);
        relay->run(relay->context, job, &failure);
        relay->free_job(job);
        pthread_mutex_lock(&relay->lock);
        relay->failure = failure;
        relay->done++;
        pthread_cond_broadcast(&relay->moved);
    }
    pthread_mutex_unlock(&relay->lock);
    return NULL;
}

reel_relay *reel_relay_new(int depth, reel_relay_run *run, GDestroyNotify free_job, void *context)
{
    reel_relay *relay = g_new(reel_relay, 1);
    *relay = (reel_relay){run, free_job, context, depth, .jobs = g_new(void *, depth)};
    pthread_mutex_init(&relay->lock, NULL);
    pthread_cond_init(&relay->moved, NULL);
    if (depth > 0 && pthread_create(&relay->thread, NULL, run_jobs, relay) != 0)
        relay->depth = 0;
    return relay;
}

void reel_relay_free(reel_relay *relay)
{
    if (!relay)
        return;
    if (relay->depth > 0) {
        pthread_mutex_lock(&relay->lock);
        relay->stopping = true;
        pthread_cond_broadcast(&relay->moved);
        pthread_mutex_unlock(&relay->lock);
        pthread_join(relay->thread, NULL);
        for (; relay->done < relay->pushed; relay->done++)
            relay->free_job(relay->jobs[relay->done % relay->depth]);
    }
    pthread_cond_destroy(&relay->moved);
    pthread_mutex_destroy(&relay->lock);
    g_clear_error(&relay->failure);
    g_free(relay->jobs);
    g_free(relay);
}

static bool wait_for_backlog(reel_relay *relay, int most, GError **error)
{
    pthread_mutex_lock(&relay->lock);
    while (!relay->failure && relay->pushed - relay->done > most)
        pthread_cond_wait(&relay->moved, &relay->lock);
    const GError *failure = relay->failure;
    pthread_mutex_unlock(&relay->lock);
    return !failure || reel_fail(error, (reel_status)failure->code, "%s", failure->message);
}

bool reel_relay_push(reel_relay *relay, void *job, GError **error)
{
    if (relay->depth == 0) {
        const bool succeeded = relay->run(relay->context, job, error);
        relay->free_job(job);
        return succeeded;
    }
    if (!wait_for_backlog(relay, relay->depth - 1, error)) {
        relay->free_job(job);
        return false;
    }
    pthread_mutex_lock(&relay->lock);
    relay->jobs[relay->pushed++ % relay->depth] = job;
    pthread_cond_broadcast(&relay->moved);
    pthread_mutex_unlock(&relay->lock);
    return true;
}

bool reel_relay_wait(reel_relay *relay, GError **error)
{
    return wait_for_backlog(relay, 0, error);
}
