// A picture is the list of figures that make one frame, back to front, in pixels.
#pragma once

#include "core/arena.h"
#include "core/color.h"
#include "core/frame.h"
#include "core/vec.h"

static inline reel_area reel_area_within(reel_area a, reel_area b)
{
    return (reel_area){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                       MIN(a.bottom, b.bottom)};
}

/// The tiles that an area touches.
static inline reel_area reel_area_tiles(reel_area area)
{
    return (reel_area){area.left / REEL_TILE, area.top / REEL_TILE, (area.right + REEL_TILE - 1) / REEL_TILE,
                       (area.bottom + REEL_TILE - 1) / REEL_TILE};
}

static inline reel_area reel_tile_area(int column, int row)
{
    return (reel_area){column * REEL_TILE, row * REEL_TILE, (column + 1) * REEL_TILE, (row + 1) * REEL_TILE};
}

/// A Bézier curve is two REEL_CONTROL knots, then a REEL_LINE to its end.
typedef enum reel_knot_kind { REEL_START, REEL_LINE, REEL_CONTROL, REEL_CLOSE } reel_knot_kind;

typedef struct reel_knot {
    reel_knot_kind kind;
    reel_vec at;
} reel_knot;

typedef struct reel_path {
    const reel_knot *knots;
    size_t count;
    reel_box bounds;
    uint64_t hash;
    bool is_text;
} reel_path;

/// Works out the bounds and the hash. The knots are not copied.
reel_path reel_path_of(const reel_knot *knots, size_t count);

typedef struct reel_image {
    int width, height;
    const uint32_t *pixels; ///< Premultiplied.
    uint64_t hash;
} reel_image;

typedef struct reel_trail reel_trail;

typedef enum reel_figure_kind {
    REEL_FIGURE_WASH, ///< Mixes its colour in, alpha and all: a background, or a fade to one.
    REEL_FIGURE_DISC,
    REEL_FIGURE_PATH,
    REEL_FIGURE_IMAGE,
    REEL_FIGURE_TRAIL,
    REEL_FIGURE_OPEN,  ///< Only in vector drawings: starts a group,
    REEL_FIGURE_CLOSE, ///< and lays it down at `ghosts.share` of its strength.
} reel_figure_kind;

typedef struct reel_figure {
    reel_figure_kind kind;
    reel_area area;
    uint32_t pixel; ///< Its colour, premultiplied. An image takes only the alpha.
    uint32_t
        weight; ///< Up to 255: how strongly a wash is mixed in, or how much a partly covered pixel counts.
    bool is_clipped; ///< It reaches outside its area.
    uint64_t shape;  ///< A hash of all that decides which pixels it covers.
    union {
        struct {
            reel_vec centre;
            double outer, inner; ///< `inner` is 0 unless it is a ring.
        } disc;
        struct {
            const reel_path *path;
            reel_pose pose;
            double width, dash; ///< In pixels. With no width it is filled.
        } outline;
        struct {
            const reel_image *image;
            const reel_box *box;
            reel_pose pose;
        } placed;
        struct {
            const reel_trail *trail;
            double share;
        } ghosts;
    };
} reel_figure;

static inline uint64_t reel_figure_look(const reel_figure *figure)
{
    return figure->shape ^ ((uint64_t)figure->pixel << 8 | figure->weight) * 0x9E3779B97F4A7C15U;
}

typedef struct reel_picture {
    reel_arena *arena;
    GArray *figures;
    GString *captions; ///< Those that are showing, a line each.
    bool is_vector;    ///< It will be drawn as paths, at any size.
    bool faulty;       ///< Something was left out because a number in it was not finite.
} reel_picture;

reel_picture *reel_picture_new(void);
void reel_picture_clear(reel_picture *picture);
void reel_picture_free(reel_picture *picture);

static inline const reel_figure *reel_picture_figure(const reel_picture *picture, size_t index)
{
    return &g_array_index(picture->figures, reel_figure, index);
}
