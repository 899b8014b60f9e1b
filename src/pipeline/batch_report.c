// A batch's notes and failures, with those that differ only in the clip's name said once.
#include "pipeline/batch.h"

enum { MOST_NAMES = 20 };

typedef struct remark {
    const char *message; ///< As the first clip had it.
    GPtrArray *stems;
} remark;

typedef struct remarks {
    reel_arena *arena;
    GHashTable *by_wording;
    GPtrArray *in_order;
} remarks;

static remarks new_remarks(reel_arena *arena)
{
    return (remarks){arena,
                     reel_arena_adopt(arena, g_hash_table_new(g_str_hash, g_str_equal),
                                      (GDestroyNotify)g_hash_table_unref),
                     reel_arena_adopt(arena, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref)};
}

static void add_remark(remarks *all, const reel_batch_plan *plan, const reel_batch_item *item,
                       const char *message)
{
    g_autofree char *path = reel_batch_path(plan, item->stem);
    g_autoptr(GString) wording = g_string_new(message);
    g_string_replace(wording, path, "", 0);
    remark *known = g_hash_table_lookup(all->by_wording, wording->str);
    if (!known) {
        known = reel_arena_array(all->arena, remark, 1);
        *known = (remark){message,
                          reel_arena_adopt(all->arena, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref)};
        g_hash_table_insert(all->by_wording, reel_arena_text(all->arena, wording->str, wording->len), known);
        g_ptr_array_add(all->in_order, known);
    }
    if (known->stems->len == 0 || known->stems->pdata[known->stems->len - 1] != item->stem)
        g_ptr_array_add(known->stems, (char *)item->stem);
}

static void report_failure(const remark *failure, GError **error)
{
    const GPtrArray *stems = failure->stems;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < MIN(stems->len, MOST_NAMES); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", (const char *)stems->pdata[i]);
    if (stems->len > MOST_NAMES)
        g_string_append_printf(names, " and %u more", stems->len - MOST_NAMES);
    reel_report(error, REEL_FAILED, "failed: %s\n%s", names->str, failure->message);
}

bool reel_batch_report(const reel_batch_plan *plan, const reel_options *options, GError **error)
{
    g_autoptr(reel_arena) arena = reel_arena_new();
    remarks notes = new_remarks(arena), failures = new_remarks(arena);
    for (const reel_batch_item *item = plan->items; item < plan->items + plan->item_count; item++) {
        for (guint i = 0; item->notes && i < item->notes->len; i++)
            add_remark(&notes, plan, item, item->notes->pdata[i]);
        if (item->error)
            add_remark(&failures, plan, item, item->error->message);
    }
    for (guint i = 0; i < notes.in_order->len; i++) {
        const remark *note = notes.in_order->pdata[i];
        if (note->stems->len > 1)
            reel_note(options, "%s (the same for %u clips)", note->message, note->stems->len);
        else
            reel_note(options, "%s", note->message);
    }
    for (guint i = 0; i < failures.in_order->len; i++)
        report_failure(failures.in_order->pdata[i], error);
    return failures.in_order->len == 0;
}
