#include "render/vector.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>

#include "render/far.h"
#include "render/outline.h"

static cairo_status_t append_bytes(void *bytes, const unsigned char *data, unsigned size)
{
    g_string_append_len(bytes, (const char *)data, size);
    return CAIRO_STATUS_SUCCESS;
}

static void add_circle(cairo_t *cr, reel_area area, reel_vec centre, double radius)
{
    if (!reel_is_near(reel_box_around(centre, 2 * radius, 2 * radius))) {
        reel_far_circle(cr, area, centre, radius);
        return;
    }
    cairo_new_sub_path(cr);
    cairo_arc(cr, centre.x, centre.y, radius, 0, 2 * G_PI);
    cairo_close_path(cr);
}

static void draw_figure(cairo_t *cr, const reel_figure *figure)
{
    const reel_area area = figure->area;
    const uint32_t pixel = figure->pixel;
    const double alpha = pixel >> 24, share = figure->kind == REEL_FIGURE_WASH ? figure->weight / 255.0 : 1;
    if (figure->kind == REEL_FIGURE_OPEN)
        cairo_push_group(cr);
    if (figure->kind == REEL_FIGURE_CLOSE) {
        cairo_pop_group_to_source(cr);
        cairo_paint_with_alpha(cr, figure->ghosts.share);
    }
    if (alpha == 0)
        return;
    cairo_save(cr);
    cairo_set_source_rgba(cr, (pixel >> 16 & 255) / alpha, (pixel >> 8 & 255) / alpha, (pixel & 255) / alpha,
                          alpha / 255 * share);
    if (figure->is_clipped) {
        cairo_rectangle(cr, area.left, area.top, area.right - area.left, area.bottom - area.top);
        cairo_clip(cr);
    }
    if (figure->kind == REEL_FIGURE_PATH) {
        reel_outline_draw(cr, figure);
    } else if (figure->kind == REEL_FIGURE_IMAGE) {
        reel_image_draw(cr, figure, alpha / 255);
    } else if (figure->kind == REEL_FIGURE_DISC) {
        add_circle(cr, area, figure->disc.centre, figure->disc.outer);
        if (figure->disc.inner > 0)
            add_circle(cr, area, figure->disc.centre, figure->disc.inner);
        cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
        cairo_fill(cr);
    } else {
        cairo_rectangle(cr, area.left, area.top, area.right - area.left, area.bottom - area.top);
        cairo_fill(cr);
    }
    cairo_restore(cr);
}

bool reel_vector_write(const reel_picture *picture, reel_vector_format format, int width, int height,
                       GString *bytes, GError **error)
{
    g_autoptr(cairo_surface_t) surface =
        (format == REEL_SVG ? cairo_svg_surface_create_for_stream
                            : cairo_pdf_surface_create_for_stream)(append_bytes, bytes, width, height);
    if (format == REEL_SVG)
        cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    g_autoptr(cairo_t) cr = cairo_create(surface);
    for (guint i = 0; i < picture->figures->len; i++)
        draw_figure(cr, reel_picture_figure(picture, i));
    const cairo_status_t drawn = cairo_status(cr);
    cairo_surface_finish(surface);
    const cairo_status_t status = drawn != CAIRO_STATUS_SUCCESS ? drawn : cairo_surface_status(surface);
    return status == CAIRO_STATUS_SUCCESS ||
           reel_fail(error, REEL_FAILED, "Cairo could not draw the page: %s", cairo_status_to_string(status));
}
