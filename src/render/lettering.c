#include "render/lettering.h"

#include <ft2build.h>
#include FT_OUTLINE_H

#include "render/far.h"

enum { UNITS_A_PIXEL = 64, MOST_POINTS = G_MAXSHORT };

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

bool reel_lettering_fill(const reel_figure *figure, uint8_t *bytes, size_t stride)
{
    const reel_area area = figure->area;
    const reel_path *path = figure->outline.path;
    if (!path->is_text || figure->outline.width > 0 || path->count > MOST_POINTS ||
        !reel_is_near(reel_pose_box(figure->outline.pose, path->bounds)))
        return false;
    FT_Outline outline;
    if (FT_Outline_New(threads_library(), (FT_UInt)path->count, (FT_Int)path->count, &outline) != 0)
        return false;
    outline.n_points = outline.n_contours = 0;
    for (const reel_knot *knot = path->knots; knot < path->knots + path->count; knot++) {
        if (knot->kind == REEL_CLOSE)
            continue;
        // FreeType's y points up.
        const reel_vec at = reel_pose_apply(figure->outline.pose, knot->at);
        outline.points[outline.n_points] = (FT_Vector){lrint((at.x - area.left) * UNITS_A_PIXEL),
                                                       lrint((area.bottom - at.y) * UNITS_A_PIXEL)};
        outline.tags[outline.n_points] = knot->kind == REEL_CONTROL ? FT_CURVE_TAG_CUBIC : FT_CURVE_TAG_ON;
        if (knot->kind == REEL_START)
            outline.n_contours++;
        outline.contours[outline.n_contours - 1] = outline.n_points++;
    }
    const FT_Bitmap bitmap = {.rows = (unsigned)(area.bottom - area.top),
                              .width = (unsigned)(area.right - area.left),
                              .pitch = (int)stride,
                              .buffer = bytes,
                              .num_grays = 256,
                              .pixel_mode = FT_PIXEL_MODE_GRAY};
    const bool filled = FT_Outline_Get_Bitmap(threads_library(), &outline, &bitmap) == 0;
    FT_Outline_Done(threads_library(), &outline);
    return filled;
}
