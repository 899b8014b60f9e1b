// A clip at one size: a time -> a picture -> a frame. Videos, stills, palette passes and the player all use
// this.
#pragma once

#include "pipeline/run.h"
#include "render/picture.h"

typedef enum reel_film_kind {
    REEL_FILM_PIXELS,
    REEL_FILM_VECTOR, ///< Pictures only, with trails as plain figures.
    REEL_FILM_SURVEY, ///< Pictures only, with no trails.
} reel_film_kind;

typedef struct reel_size {
    int width, height;
    double scale; ///< Pixels for each of the clip's units.
} reel_size;

/// The size that the options or else the preset ask for. Fails past the limit.
bool reel_clip_size(const reel_clip *clip, const reel_options *options, bool is_preview, reel_size *size,
                    GError **error);
reel_size reel_clip_scaled(const reel_clip *clip, double scale);

typedef struct reel_film reel_film;

/// The clip and the options must outlive it.
reel_film *reel_film_new(const reel_clip *clip, reel_size size, reel_film_kind kind,
                         const reel_options *options);
void reel_film_free(reel_film *film);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_film, reel_film_free)

/// Both are valid until the next call.
const reel_picture *reel_film_picture(reel_film *film, double time, GError **error);
const reel_raster *reel_film_frame(reel_film *film, double time, GError **error);

/// Forgets what was simulated, and has the next frame marked as changed all over.
void reel_film_rewind(reel_film *film);

/// A placement's simulation, as the last picture left it; NULL if that did not show it.
const reel_run *reel_film_run(const reel_film *film, size_t placement);
