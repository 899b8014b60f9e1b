#include "render/reduction.h"

#include "core/hash.h"
#include "render/outline.h"

/// Each copy is this much smaller than the last, so it is always drawn shrunk a little, and stays sharp.
static const double step = 0.75;

typedef struct reduction {
    reel_cached cached;
    reel_image image;
    uint32_t pixels[];
} reduction;

static int reduced_side(int side, double drawn_side)
{
    const double steps = ceil(log(drawn_side / side / REEL_LEAST_BILINEAR_TEXEL) / log(step));
    return steps > 0 ? (int)MAX(side * pow(step, steps), 1) : side;
}

static reduction *reduce(const reel_image *image, reel_image smaller)
{
    reduction *copy = g_malloc0(sizeof *copy + (size_t)smaller.width * smaller.height * sizeof *copy->pixels);
    copy->image = smaller;
    copy->image.pixels = copy->pixels;
    g_autoptr(cairo_surface_t) surface = reel_image_surface(&copy->image);
    g_autoptr(cairo_t) cr = cairo_create(surface);
    const reel_figure whole = {
        REEL_FIGURE_IMAGE,
        {0, 0, smaller.width, smaller.height},
        .placed = {image, &(reel_box){0, 0, smaller.width, smaller.height}, {.axis = {1, 0}}}};
    reel_image_draw(cr, &whole, 1);
    return copy;
}

const reel_image *reel_reduction_for(reel_cache *copies, const reel_figure *figure)
{
    const reel_image *image = figure->placed.image;
    const reel_box box = *figure->placed.box;
    const double scale = reel_length(figure->placed.pose.axis);
    const reel_image smaller = {reduced_side(image->width, (box.right - box.left) * scale),
                                reduced_side(image->height, (box.bottom - box.top) * scale)};
    if (smaller.width == image->width && smaller.height == image->height)
        return image;
    const uint64_t key = reel_hash(image->hash, (uint64_t)smaller.width << 32 | (uint64_t)smaller.height);
    const reduction *copy = reel_cache_find(copies, key);
    if (!copy)
        copy = reel_cache_add(copies, key, &reduce(image, smaller)->cached);
    return &copy->image;
}
