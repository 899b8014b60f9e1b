// A clip: scenes, and where and when each is shown.
#pragma once

#include "encode/encoder.h"
#include "pipeline/api.h"
#include "scene/scene.h"

/// A scene with the pointer that drives it, and what its rehearsal found.
typedef struct reel_stage {
    const reel_scene *scene;
    const GArray *samples; ///< Of reel_sample; NULL for the scene's script.
    const reel_template *label;
    bool closes; ///< The pointer returns to its start.
    int64_t lap; ///< In a seamless loop, the ticks after which the pointer and the clock start again; else 0.
    const double **endings;
    size_t ending_count;
    const double *own_ending;
} reel_stage;

/// A preset, or an entry in a sequence.
typedef struct reel_part {
    reel_stage *stages; ///< One for each panel. In a sequence, the one that has the sequence's own `show`.
    size_t stage_count;
    int columns;
    struct reel_part *entries;
    size_t entry_count;
    reel_vec size;
    reel_pos pos;
    double duration; ///< In its own time, once rehearsed.
} reel_part;

typedef struct reel_placement {
    reel_stage *stage; ///< NULL if it only lays its colour down.
    reel_box box;      ///< In the clip's units.
    double start, end;
    double from, speed; ///< The scene's time at `start`, and its pace.
    reel_color color;
    /// If not 0, the colour covers what is below only for this long after `fade_start` and before `fade_end`.
    double fade, fade_start, fade_end;
    bool has_left, has_above;
} reel_placement;

typedef struct reel_clip {
    reel_arena *arena;
    reel_part root;
    const reel_scene *scene; ///< The first; it has the clip's title, output and audio.
    const char *stem;        ///< For the default output.
    GPtrArray *files;        ///< The paths of the recordings, pictures, fonts and sound that it reads.
    GPtrArray *documents; ///< Each scene's document and then its variables (or NULL), as they were compiled.

    // Known once it is laid out.
    GArray *placements; ///< Of reel_placement, back to front.
    GArray *chapters;   ///< Of reel_chapter.
    double duration;
    bool transparent;
    bool seamless;
} reel_clip;

extern const reel_vocabulary reel_full_vocabulary;

enum { REEL_MAX_STEM_BYTES = 200 };

/// Refuses an `output.name` that is not a plain file name.
bool reel_check_stem(const char *name, reel_pos pos, GError **error);

/// Compiles the scenes and reads their files, but simulates nothing. @p preset must outlive the clip.
/// @param swept What a batch's job sets; NULL for a single render.
reel_clip *reel_clip_compile(const reel_preset *preset, const reel_node *swept, const reel_options *options,
                             GError **error);

/// The same without reading any file or setting any text. It gives `documents` and `files` quickly, and
/// cannot be laid out.
reel_clip *reel_clip_resolve(const reel_preset *preset, const reel_node *swept, const reel_options *options,
                             GError **error);

/// Rehearses the scenes to find the durations, and places them.
bool reel_clip_lay_out(reel_clip *clip, const reel_options *options, GError **error);

/// Checks the options, which may be NULL and are then replaced, and does both.
reel_clip *reel_clip_build(const reel_preset *preset, const reel_options **options, GError **error);

void reel_clip_free(reel_clip *clip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_clip, reel_clip_free)

static inline const reel_placement *reel_clip_placement(const reel_clip *clip, size_t index)
{
    return &g_array_index(clip->placements, reel_placement, index);
}
