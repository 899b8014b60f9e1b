// Parts -> placements: how long each lasts, and where it goes.
#include "core/limits.h"
#include "pipeline/loop.h"
#include "pipeline/rehearsal.h"
#include "pipeline/run.h"

/// Where a part is shown, and which stretch of its own time.
typedef struct slot {
    reel_box box;
    double start, end;
    double from, speed;
} slot;

static double or_else(double value, double otherwise)
{
    return isnan(value) ? otherwise : value;
}

static const reel_scene *scene_of(const reel_part *part)
{
    return part->stages->scene;
}

// How long an entry takes in its sequence.
static double playing_time(const reel_part *entry)
{
    const reel_scene *scene = scene_of(entry);
    return (or_else(scene->to, entry->duration) - or_else(scene->from, 0)) / or_else(scene->speed, 1);
}

static bool time_part(reel_clip *clip, reel_part *part, double asked, const reel_options *options,
                      GError **error);

static bool time_entries(reel_clip *clip, reel_part *part, const reel_options *options, GError **error)
{
    for (reel_part *entry = part->entries; entry < part->entries + part->entry_count; entry++) {
        const reel_scene *scene = scene_of(entry);
        if (!time_part(clip, entry, scene->duration, options, error))
            return false;
        if (playing_time(entry) <= 0)
            return reel_fail_at(
                error, entry->pos,
                "this entry's 'from' is not before its end; make it earlier, or give a later 'to'");
        if (!reel_rehearse_endings(clip->arena, entry, fmax(entry->duration, or_else(scene->to, 0)), options,
                                   error))
            return false;
        if (scene->audio.path)
            reel_note(options, "%s is left out: only the sequence's own 'audio' is played",
                      scene->audio.path);
        part->duration += playing_time(entry);
        if (part->duration > REEL_MAX_SECONDS + REEL_TICK_SLACK)
            return reel_fail_at(error, entry->pos,
                                "with this entry, the sequence is past the limit of 2 hours; shorten it");
    }
    return true;
}

static bool time_part(reel_clip *clip, reel_part *part, double asked, const reel_options *options,
                      GError **error)
{
    if (!time_entries(clip, part, options, error))
        return false;
    if (isnan(asked) && !part->entry_count) {
        reel_natural_length length;
        if (!reel_rehearse_length(part, options, &length, error))
            return false;
        if (length.still_moving && isnan(scene_of(part)->to))
            reel_note(options,
                      "%s: the scene is still moving 10 s after the pointer ends, so it stops there; set "
                      "'duration' to choose its length",
                      part->pos.source->name);
        part->duration = length.seconds;
    }
    part->duration = or_else(asked, part->duration);
    return true;
}

static reel_box fitted(reel_box box, reel_vec size)
{
    const double scale = fmin((box.right - box.left) / size.x, (box.bottom - box.top) / size.y);
    return reel_box_around((reel_vec){(box.left + box.right) / 2, (box.top + box.bottom) / 2}, size.x * scale,
                           size.y * scale);
}

static void add(reel_clip *clip, slot at, reel_placement placement)
{
    placement.box = at.box;
    placement.start = at.start;
    placement.end = at.end;
    placement.from = at.from;
    placement.speed = at.speed;
    clip->transparent |=
        placement.color.alpha < 1 && (placement.color.alpha > 0 || clip->placements->len == 0);
    g_array_append_val(clip->placements, placement);
}

static void place_part(reel_clip *clip, const reel_part *part, slot at);

static void start_chapter(reel_clip *clip, const char *title, double start)
{
    // Players expect the chapters to cover the clip.
    if (clip->chapters->len == 0 && start > 0)
        g_array_append_val(clip->chapters,
                           ((reel_chapter){clip->scene->title ? clip->scene->title : clip->stem, 0}));
    if (clip->chapters->len)
        g_array_index(clip->chapters, reel_chapter, clip->chapters->len - 1).end = start;
    g_array_append_val(clip->chapters, ((reel_chapter){title, start, clip->duration}));
}

static void place_entries(reel_clip *clip, const reel_part *part, slot at)
{
    double begins = at.start - at.from / at.speed;
    for (const reel_part *entry = part->entries; entry < part->entries + part->entry_count; entry++) {
        const reel_scene *scene = scene_of(entry);
        const bool is_last = entry + 1 == part->entries + part->entry_count;
        // The last plays on for as long as the sequence is shown.
        const double ends = is_last ? fmin(at.end, clip->duration) : begins + playing_time(entry) / at.speed;
        slot inner = {fitted(at.box, entry->size), fmax(begins, at.start),
                      is_last ? at.end : fmin(ends, at.end)};
        inner.speed = or_else(scene->speed, 1) * at.speed;
        inner.from = or_else(scene->from, 0) + (inner.start - begins) * inner.speed;
        if (inner.start < fmin(inner.end, clip->duration)) {
            if (scene->chapter)
                start_chapter(clip, scene->chapter, inner.start);
            place_part(clip, entry, inner);
            if (scene->fade > 0)
                add(clip, inner,
                    (reel_placement){.color = scene_of(part)->canvas.background,
                                     .fade = scene->fade / at.speed,
                                     .fade_start = begins,
                                     .fade_end = ends});
        }
        begins = ends;
    }
}

static void place_part(reel_clip *clip, const reel_part *part, slot at)
{
    const reel_color background = scene_of(part)->canvas.background;
    add(clip, at, (reel_placement){.color = background});
    place_entries(clip, part, at);
    const double scale = (at.box.right - at.box.left) / part->size.x;
    const reel_vec cell = reel_mul(scene_of(part)->canvas.size, scale);
    for (size_t i = 0; i < part->stage_count; i++) {
        const size_t column = i % (size_t)part->columns, row = i / (size_t)part->columns;
        reel_stage *stage = &part->stages[i];
        const reel_vec middle = {at.box.left + ((double)column + 0.5) * cell.x,
                                 at.box.top + ((double)row + 0.5) * cell.y};
        slot panel = at;
        panel.box = fitted(reel_box_around(middle, cell.x, cell.y), stage->scene->canvas.size);
        add(clip, panel,
            (reel_placement){stage, .color = i ? stage->scene->canvas.background : (reel_color){0},
                             .has_left = column > 0, .has_above = row > 0});
    }
}

static bool fit_narration(reel_clip *clip, bool is_auto, GError **error)
{
    const reel_file_name *audio = &clip->scene->audio;
    g_autoptr(GError) cause = NULL;
    double seconds = 0;
    if (audio->path && !reel_audio_duration(audio->path, &seconds, &cause))
        return reel_fail_at(error, audio->pos, "%s", cause->message);
    if (!is_auto || seconds <= clip->root.duration - 0.25)
        return true;
    // Enough for the rounding to whole frames.
    clip->root.duration = seconds + 0.25;
    return seconds <= REEL_MAX_SECONDS ||
           reel_fail_at(error, audio->pos, "the narration is past the limit of 2 hours; shorten it");
}

bool reel_clip_lay_out(reel_clip *clip, const reel_options *options, GError **error)
{
    reel_part *root = &clip->root;
    const double asked = options->duration > 0 ? options->duration : clip->scene->duration;
    slot whole = {{0, 0, root->size.x, root->size.y}, 0, INFINITY, 0, 1};
    clip->seamless = options->loop == REEL_LOOP_SEAMLESS;
    if (!(clip->seamless ? reel_find_loop(root, asked, options, &whole.from, error)
                         : time_part(clip, root, asked, options, error)) ||
        !fit_narration(clip, isnan(asked) && !clip->seamless, error) ||
        !reel_rehearse_endings(clip->arena, root, whole.from + root->duration, options, error))
        return false;
    clip->duration = root->duration;
    place_part(clip, root, whole);
    return true;
}
