// Runs jobs in order on a thread of its own, so that the caller can draw the next frame meanwhile.
#pragma once

#include "core/error.h"

typedef struct reel_relay reel_relay;
typedef bool reel_relay_run(void *context, void *job, GError **error);

/// At most @p depth jobs wait or run at once. With 0 there is no thread, and each job runs as it is pushed.
reel_relay *reel_relay_new(int depth, reel_relay_run *run, GDestroyNotify free_job, void *context);

/// Drops the jobs that have not started.
void reel_relay_free(reel_relay *relay);

/// Takes @p job. Fails if it, or an earlier one, is known to have failed.
bool reel_relay_push(reel_relay *relay, void *job, GError **error);

/// Returns once every job has run.
bool reel_relay_wait(reel_relay *relay, GError **error);
