// States, and recordings, as CSV.
#include "pipeline/trace.h"

#include "core/number.h"
#include "timeline/recording.h"

enum { FLUSH_BYTES = 1 << 16 };

static void append_row(GString *csv, const reel_actor *actor, const char *start)
{
    const reel_body_state *self = reel_self(actor);
    const reel_property *p = self->p;
    const double values[] = {
        p[REEL_X].value,     p[REEL_Y].value,     p[REEL_X].velocity,   p[REEL_Y].velocity,
        p[REEL_ANGLE].value, p[REEL_SCALE].value, p[REEL_RADIUS].value, p[REEL_OPACITY].value,
        p[REEL_RED].value,   p[REEL_GREEN].value, p[REEL_BLUE].value,   self->held,
    };
    reel_actor_name(actor, g_string_append(csv, start));
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        reel_append_number(g_string_append_c(csv, ','), values[i]);
    g_string_append_c(csv, '\n');
}

bool reel_trace_state(const reel_tracer *t, const reel_run *run, guint panel, GError **error)
{
    const reel_scene *scene = run->stage->scene;
    g_autoptr(GString) start = g_string_new(NULL);
    reel_append_number(start, reel_world_of(run->state)->tick);
    reel_append_number(g_string_append_c(start, ','), reel_world_of(run->state)->time);
    g_string_append_printf(start, ",%u,", panel);
    for (const reel_body *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        for (size_t copy = 0; copy < (size_t)body->count; copy++) {
            const reel_actor actor = reel_actor_at(scene, run->state, body, copy);
            append_row(t->csv, &actor, start->str);
            if (t->csv->len >= FLUSH_BYTES && !reel_flush(t->csv, t->write, t->user, error))
                return false;
        }
    }
    return true;
}

// Traces the panels that start at placement `*index` in step, and moves the index past them.
static bool trace_panels(const reel_tracer *t, const reel_clip *clip, guint *index,
                         const reel_options *options, GError **error)
{
    const reel_placement *first = reel_clip_placement(clip, *index);
    const double until = first->from + (fmin(first->end, clip->duration) - first->start) * first->speed;
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)reel_run_free);
    for (; *index < clip->placements->len &&
           reel_clip_placement(clip, *index)->stage == first->stage + runs->len;
         ++*index) {
        reel_run *run = reel_run_new(first->stage + runs->len, error);
        if (!run)
            return false;
        g_ptr_array_add(runs, run);
    }
    for (int64_t tick = 0, running = 1; running; tick++) {
        running = 0;
        for (guint panel = 0; panel < runs->len; panel++) {
            reel_run *run = runs->pdata[panel];
            if ((double)tick > reel_ticks_at(run->stage->scene, until))
                continue;
            running++;
            if ((tick > 0 && !reel_run_advance_attended(run, options, error)) ||
                ((double)tick >= reel_ticks_at(run->stage->scene, first->from) &&
                 !reel_trace_state(t, run, panel, error)))
                return false;
        }
    }
    return true;
}

static bool trace(const reel_preset *preset, const reel_options *options, reel_writer *write, void *user,
                  GError **error)
{
    g_autoptr(reel_clip) clip = reel_clip_build(preset, &options, error);
    g_autoptr(GString) csv = g_string_new(REEL_TRACE_HEADER);
    const reel_tracer t = {csv, write, user};
    for (guint index = 0; clip && index < clip->placements->len;) {
        if (!reel_clip_placement(clip, index)->stage)
            index++;
        else if (!trace_panels(&t, clip, &index, options, error))
            return false;
    }
    return clip && reel_flush(csv, write, user, error);
}

bool reel_trace(const reel_preset *preset, const reel_options *options, reel_writer *write, void *user,
                reel_error *error)
{
    GError *failure = NULL;
    return reel_conclude(trace(preset, options, write, user, &failure), &failure, error);
}

static bool convert_pointer(const char *path, const reel_options *options, reel_writer *write, void *user,
                            GError **error)
{
    options = reel_options_checked(options, error);
    g_autoptr(reel_recording) recording =
        options ? reel_recording_read(path, &(reel_reading){options->columns, options->time_unit},
                                      (reel_pos){0}, error)
                : NULL;
    if (!recording)
        return false;
    reel_note(options, "%s: %s", path, recording->summary);
    reel_sample *samples = (reel_sample *)recording->samples->data;
    for (guint i = recording->samples->len; i-- > 0;)
        samples[i].time -= samples[0].time;
    g_autoptr(GString) csv = g_string_new(NULL);
    reel_samples_print(samples, recording->samples->len, csv);
    return reel_flush(csv, write, user, error);
}

bool reel_convert_pointer(const char *path, const reel_options *options, reel_writer *write, void *user,
                          reel_error *error)
{
    GError *failure = NULL;
    return reel_conclude(convert_pointer(path, options, write, user, &failure), &failure, error);
}
