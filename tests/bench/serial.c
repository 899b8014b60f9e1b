// Prints the share of a render's CPU time that only the calling thread can do.
#include "core/pool.h"
#include "driver.h"

void __real_reel_pool_run(reel_pool *pool, size_t count, reel_task *task, void *data);
__typeof__(reel_pool_run) __wrap_reel_pool_run;

static double shared;

void __wrap_reel_pool_run(reel_pool *pool, size_t count, reel_task *task, void *data)
{
    const double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    __real_reel_pool_run(pool, count, task, data);
    if (pool && count > 1)
        shared += seconds_on(CLOCK_THREAD_CPUTIME_ID) - start;
}

int main(int argc, char **argv)
{
    render_case(argc, argv);
    printf("%f\n", (seconds_on(CLOCK_THREAD_CPUTIME_ID) - shared) / seconds_on(CLOCK_PROCESS_CPUTIME_ID));
    return 0;
}
