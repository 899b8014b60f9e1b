#include "render/sprite.h"

#include <string.h>

#include "render/lettering.h"
#include "render/outline.h"

/// The figure's area, widened to whole lanes.
typedef struct sheet {
    uint8_t *bytes;
    reel_area area;
    size_t depth, stride;
} sheet;

static uint8_t *sheet_at(const sheet *s, int x, int y)
{
    return s->bytes + (size_t)(y - s->area.top) * s->stride + (size_t)(x - s->area.left) * s->depth;
}

static void draw_with_cairo(const reel_figure *figure, const sheet *s)
{
    const reel_area area = figure->area;
    g_autoptr(cairo_surface_t) surface = cairo_image_surface_create_for_data(
        s->bytes, s->depth == 1 ? CAIRO_FORMAT_A8 : CAIRO_FORMAT_ARGB32, area.right - s->area.left,
        area.bottom - area.top, (int)s->stride);
    cairo_surface_set_device_offset(surface, -s->area.left, -area.top);
    g_autoptr(cairo_t) cr = cairo_create(surface);
    if (figure->kind == REEL_FIGURE_PATH)
        reel_outline_draw(cr, figure);
    else
        reel_image_draw(cr, figure, 1);
    cairo_surface_flush(surface);
}

static void rasterise(const reel_figure *figure, const sheet *s)
{
    const reel_area area = figure->area;
    if (figure->kind != REEL_FIGURE_PATH ||
        !reel_lettering_fill(figure, sheet_at(s, area.left, area.top), s->stride))
        draw_with_cairo(figure, s);
    // A panel's edge may fall inside a lane.
    for (int y = area.top; y < area.bottom; y++)
        memset(sheet_at(s, s->area.left, y), 0, (size_t)(area.left - s->area.left) * s->depth);
}

static reel_cover cover_of(const sheet *s, reel_area cell)
{
    uint64_t any = 0, all = UINT64_MAX;
    for (int y = cell.top; y < cell.bottom && (!any || all == UINT64_MAX); y++) {
        for (const uint8_t *at = sheet_at(s, cell.left, y); at < sheet_at(s, cell.right, y);
             at += sizeof any) {
            uint64_t word = 0;
            memcpy(&word, at, sizeof word);
            any |= word;
            all &= word;
        }
    }
    return !any ? REEL_COVERS_NONE : all == UINT64_MAX && s->depth == 1 ? REEL_COVERS_ALL : REEL_COVERS_SOME;
}

// Lists the cells, and gives the bytes that they need. With `bytes`, it copies those that were listed.
static size_t cut(reel_sprite *sprite, const sheet *s)
{
    const reel_area tiles = reel_area_tiles(s->area);
    int32_t *entry = sprite->cells;
    size_t size = 0;
    for (int row = tiles.top; row < tiles.bottom; row++) {
        for (int column = tiles.left; column < tiles.right; column++, entry++) {
            const reel_area cell = reel_area_within(s->area, reel_tile_area(column, row));
            const size_t row_size = (size_t)(cell.right - cell.left) * s->depth;
            if (!sprite->bytes) {
                const reel_cover cover = cover_of(s, cell);
                *entry = cover == REEL_COVERS_SOME ? (int32_t)size + 1 : -(int32_t)cover;
            }
            for (int y = cell.top; *entry > 0 && y < cell.bottom; y++, size += row_size) {
                if (sprite->bytes)
                    memcpy(sprite->bytes + size, sheet_at(s, cell.left, y), row_size);
            }
        }
    }
    return size;
}

void reel_sprite_draw(reel_sprite *sprite, GByteArray *scratch)
{
    sheet s = {.area = reel_area_in_lanes(sprite->figure.area),
               .depth = sprite->figure.kind == REEL_FIGURE_PATH ? 1 : 4};
    s.stride = (size_t)(s.area.right - s.area.left) * s.depth;
    g_byte_array_set_size(scratch, (guint)(s.stride * (size_t)(s.area.bottom - s.area.top)));
    s.bytes = memset(scratch->data, 0, scratch->len);
    rasterise(&sprite->figure, &s);

    const reel_area tiles = reel_area_tiles(s.area);
    sprite->cells = g_new0(int32_t, (size_t)(tiles.right - tiles.left) * (size_t)(tiles.bottom - tiles.top));
    sprite->bytes = g_malloc(cut(sprite, &s) + 1);
    cut(sprite, &s);
}

void reel_sprite_free(reel_sprite *sprite)
{
    g_free(sprite->cells);
    g_free(sprite->bytes);
    g_free(sprite);
}
