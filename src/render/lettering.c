#include "render/lettering.h"

#include <ft2build.h>
#include FT_OUTLINE_H

#include "render/far.h"

enum { UNITS_A_PIXEL = 64, MOST_POINTS = G_MAXSHORT };
/// FreeType starts over whenever its small pool of edge pixels fills, so it gets a block at a time.
enum { BLOCK = 64 };

typedef struct contour {
    const reel_knot *knots;
    size_t count;
    reel_box bounds; ///< In pixels.
} contour;

static void end_library(gpointer library)
{
    FT_Done_FreeType(library);
}

static FT_Library threads_library(void)
{
    static GPrivate own = G_PRIVATE_INIT(end_library);
    FT_Library library = g_private_get(&own);
    if (!library && FT_Init_FreeType(&library) == 0)
        g_private_set(&own, library);
    return library;
}

static GArray *contours_of(const reel_path *path, reel_pose pose)
{
    GArray *contours = g_array_new(false, false, sizeof(contour));
    for (size_t start = 0, end = 0; start < path->count; start = end) {
        for (end = start + 1; end < path->count && path->knots[end].kind != REEL_START;)
            end++;
        const size_t count = end - start - (path->knots[end - 1].kind == REEL_CLOSE);
        const contour c = {path->knots + start, count,
                           reel_pose_box(pose, reel_path_of(path->knots + start, count).bounds)};
        g_array_append_val(contours, c);
    }
    return contours;
}

// A closed contour that misses the block changes nothing in it.
static void trace_block(FT_Outline *outline, const GArray *contours, reel_pose pose, reel_area block)
{
    outline->n_points = outline->n_contours = 0;
    for (guint i = 0; i < contours->len; i++) {
        const contour *c = &g_array_index(contours, contour, i);
        if (!reel_boxes_meet(c->bounds, (reel_box){block.left, block.top, block.right, block.bottom}))
            continue;
        for (const reel_knot *knot = c->knots; knot < c->knots + c->count; knot++) {
            // FreeType's y points up.
            const reel_vec at = reel_pose_apply(pose, knot->at);
            outline->points[outline->n_points] = (FT_Vector){lrint((at.x - block.left) * UNITS_A_PIXEL),
                                                             lrint((block.bottom - at.y) * UNITS_A_PIXEL)};
            outline->tags[outline->n_points] =
                knot->kind == REEL_CONTROL ? FT_CURVE_TAG_CUBIC : FT_CURVE_TAG_ON;
            outline->contours[outline->n_contours] = outline->n_points++;
        }
        outline->n_contours++;
    }
}

bool reel_lettering_fill(const reel_figure *figure, uint8_t *bytes, size_t stride)
{
    const reel_area area = figure->area;
    const reel_path *path = figure->outline.path;
    const reel_pose pose = figure->outline.pose;
    FT_Outline outline;
    if (!path->is_text || figure->outline.width > 0 || path->count > MOST_POINTS ||
        !reel_is_near(reel_pose_box(pose, path->bounds)) ||
        FT_Outline_New(threads_library(), (FT_UInt)path->count, (FT_Int)path->count, &outline) != 0)
        return false;
    g_autoptr(GArray) contours = contours_of(path, pose);
    bool filled = true;
    for (int top = area.top; top < area.bottom; top += BLOCK) {
        for (int left = area.left; left < area.right; left += BLOCK) {
            const reel_area block = reel_area_within(area, (reel_area){left, top, left + BLOCK, top + BLOCK});
            const FT_Bitmap bitmap = {.rows = (unsigned)(block.bottom - top),
                                      .width = (unsigned)(block.right - left),
                                      .pitch = (int)stride,
                                      .buffer =
                                          bytes + (size_t)(top - area.top) * stride + (left - area.left),
                                      .num_grays = 256,
                                      .pixel_mode = FT_PIXEL_MODE_GRAY};
            trace_block(&outline, contours, pose, block);
            filled &= FT_Outline_Get_Bitmap(threads_library(), &outline, &bitmap) == 0;
        }
    }
    FT_Outline_Done(threads_library(), &outline);
    return filled;
}
