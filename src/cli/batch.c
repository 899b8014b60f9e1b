#include "cli.h"

static void say_tally(const invocation *call, reel_batch_tally tally, gint64 started)
{
    if (call->quiet || tally.rendered + tally.skipped + tally.failed == 0)
        return;
    console_say("%s: %zu rendered, %zu up to date, %zu failed, in %.2f s", call->batch.folder, tally.rendered,
                tally.skipped, tally.failed, (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC);
}

static int run_presets(invocation *call, const GPtrArray *loaded)
{
    const reel_preset *const *presets = (const reel_preset *const *)loaded->pdata;
    reel_error error;
    if (call->list)
        return console_finish(
            reel_batch_list(presets, loaded->len, &call->batch, console_write, NULL, &error), &error);
    const gint64 started = g_get_monotonic_time();
    reel_batch_tally tally;
    call->options.written = NULL;
    const bool succeeded = reel_batch(presets, loaded->len, &call->batch, &call->options, &tally, &error);
    say_tally(call, tally, started);
    return console_finish(succeeded, &error);
}

static int run(invocation *call)
{
    if (call->outputs->len > 1) {
        console_say("a batch has one folder; give -o once, and several formats as --format mp4,gif");
        return EXIT_BAD_USAGE;
    }
    call->batch.folder = call->outputs->len ? call->outputs->pdata[0] : "out";
    call->batch.force = call->force;

    // A preset that cannot be read is one more failure to list at the end.
    g_autoptr(GPtrArray) presets = g_ptr_array_new_with_free_func((GDestroyNotify)reel_preset_free);
    g_autoptr(GPtrArray) unread = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < call->operands->len; i++) {
        reel_error error;
        reel_preset *preset = load_preset(call, call->operands->pdata[i], &error);
        if (preset)
            g_ptr_array_add(presets, preset);
        else if (error.status == REEL_BAD_USAGE)
            return console_finish(false, &error);
        else
            g_ptr_array_add(unread, g_strdup_printf("failed: %s\n%s", (const char *)call->operands->pdata[i],
                                                    error.message));
    }
    const int status = presets->len ? run_presets(call, presets) : 0;
    for (guint i = 0; i < unread->len; i++)
        console_say("%s", (const char *)unread->pdata[i]);
    return MAX(status, unread->len ? EXIT_BAD_INPUT : 0);
}

const command command_batch = {
    "batch",
    "PRESET... [-o DIR]",
    1,
    G_MAXUINT,
    "output format shard list force at from to " SCENE_FLAGS " " ENCODING_FLAGS,
    "Renders every sweep combination that is out of date, with a gallery; by default into out/.",
    run,
};
