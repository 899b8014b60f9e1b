// States as CSV.
#pragma once

#include "pipeline/run.h"

#define REEL_TRACE_HEADER "tick,time,panel,body,x,y,vx,vy,angle,scale,radius,opacity,red,green,blue,held\n"

typedef struct reel_tracer {
    GString *csv; ///< What is not yet written.
    reel_writer *write;
    void *user;
} reel_tracer;

/// Adds a row for each body in the run's state.
bool reel_trace_state(const reel_tracer *t, const reel_run *run, guint panel, GError **error);
