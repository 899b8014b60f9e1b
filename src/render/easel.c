#include "render/easel.h"

#include <string.h>

#include "core/hash.h"
#include "core/limits.h"
#include "core/pool.h"
#include "render/composite.h"
#include "render/reduction.h"
#include "render/trails.h"

// Below these, waking other threads costs more than it saves.
enum { SHARED_FROM_TILES = 400, SHARED_FROM_SPRITE_PIXELS = 100000, SPRITE_OVERHEAD_PIXELS = 10000 };
enum { MAX_COLUMNS = REEL_MAX_SIDE / REEL_TILE };

typedef struct worker {
    GByteArray *scratch;
    uint32_t *band;
} worker;

struct reel_easel {
    reel_raster frame;
    uint32_t *pixels;
    uint8_t *changed;
    uint64_t *hashes;
    bool restarts;

    reel_pool *pool;
    worker *workers;
    int worker_count;
    reel_cache *sprites, *reductions;

    // For the picture that is being painted.
    const reel_picture *picture;
    GPtrArray *sprite_of, *new_sprites;
    GArray **rows; ///< For each row of tiles, the indices of the figures in it.
    reel_tile_sink *sink;
    void *sink_data;
};

reel_easel *reel_easel_new(int width, int height, int threads)
{
    reel_easel *easel = g_new0(reel_easel, 1);
    const reel_area tiles = reel_area_tiles((reel_area){0, 0, width, height});
    const size_t tile_count = (size_t)tiles.right * (size_t)tiles.bottom;
    easel->pixels = g_new0(uint32_t, tile_count * REEL_TILE * REEL_TILE);
    easel->changed = g_new0(uint8_t, tile_count);
    easel->hashes = g_new0(uint64_t, tile_count);
    easel->frame = (reel_raster){width,       height,       tiles.right * REEL_TILE, easel->pixels,
                                 tiles.right, tiles.bottom, easel->changed};
    easel->restarts = true;
    easel->pool = reel_pool_new(threads);
    easel->worker_count = threads;
    easel->workers = g_new0(worker, threads);
    for (int i = 0; i < threads; i++)
        easel->workers[i] =
            (worker){g_byte_array_new(), g_new(uint32_t, (size_t)easel->frame.stride * REEL_TILE)};
    easel->sprites = reel_cache_new((GDestroyNotify)reel_sprite_free);
    easel->reductions = reel_cache_new(g_free);
    easel->sprite_of = g_ptr_array_new();
    easel->new_sprites = g_ptr_array_new();
    easel->rows = g_new(GArray *, tiles.bottom);
    for (int row = 0; row < tiles.bottom; row++)
        easel->rows[row] = g_array_new(false, false, sizeof(guint));
    return easel;
}

void reel_easel_free(reel_easel *easel)
{
    if (!easel)
        return;
    reel_pool_free(easel->pool);
    for (int i = 0; i < easel->worker_count; i++) {
        g_byte_array_unref(easel->workers[i].scratch);
        g_free(easel->workers[i].band);
    }
    for (int row = 0; row < easel->frame.tile_rows; row++)
        g_array_unref(easel->rows[row]);
    g_hash_table_unref(easel->sprites);
    g_hash_table_unref(easel->reductions);
    g_ptr_array_unref(easel->sprite_of);
    g_ptr_array_unref(easel->new_sprites);
    g_free(easel->rows);
    g_free(easel->workers);
    g_free(easel->pixels);
    g_free(easel->changed);
    g_free(easel->hashes);
    g_free(easel);
}

void reel_easel_restart(reel_easel *easel)
{
    easel->restarts = true;
}

static reel_patch patch_of(const reel_easel *easel, guint index, int column, int row)
{
    const reel_figure *figure = reel_picture_figure(easel->picture, index);
    reel_patch patch = {REEL_COVERS_ALL, reel_area_within(figure->area, reel_tile_area(column, row))};
    if (figure->kind == REEL_FIGURE_DISC) {
        patch.cover = reel_disc_cover(figure, patch.area);
    } else if (figure->kind == REEL_FIGURE_TRAIL) {
        patch.ghosts =
            reel_trail_tile(figure->ghosts.trail, figure->ghosts.share, column, row, &patch.strength);
        patch.cover = patch.ghosts ? REEL_COVERS_SOME : REEL_COVERS_NONE;
    } else if (figure->kind != REEL_FIGURE_WASH) {
        patch.cover = reel_sprite_cell(easel->sprite_of->pdata[index], column, row, &patch.cell);
    }
    return patch;
}

static bool hides_tile(const reel_easel *easel, const reel_figure *figure, const reel_patch *patch)
{
    const reel_area area = patch->area;
    return patch->cover == REEL_COVERS_ALL &&
           (figure->kind == REEL_FIGURE_WASH ? figure->weight : figure->pixel >> 24) == 255 &&
           area.left % REEL_TILE == 0 && area.top % REEL_TILE == 0 &&
           (area.right % REEL_TILE == 0 || area.right == easel->frame.width) &&
           (area.bottom % REEL_TILE == 0 || area.bottom == easel->frame.height);
}

// Inside a shape only its colour matters, so a large one that moves is repainted only along its edge.
static uint64_t look_of(const reel_figure *figure, const reel_patch *patch)
{
    if (patch->ghosts)
        return figure->shape ^ reel_trail_look(figure->ghosts.trail, patch->ghosts, patch->strength);
    if (patch->cover != REEL_COVERS_ALL || figure->kind == REEL_FIGURE_WASH)
        return reel_figure_look(figure);
    const reel_area area = patch->area;
    return (uint64_t)figure->pixel << 32 | (uint64_t)((area.left & 63) << 18 | (area.top & 63) << 12 |
                                                      (area.right & 63) << 6 | (area.bottom & 63));
}

/// What a row's figures add up to in each of its tiles.
typedef struct tally {
    uint64_t hash[MAX_COLUMNS];
    guint hidden[MAX_COLUMNS]; ///< 1 + the index of the last figure that hides all before it; 0 if none does.
} tally;

static void tally_row(const reel_easel *easel, int row, tally *t)
{
    memset(t->hash, 0, (size_t)easel->frame.tile_columns * sizeof *t->hash);
    memset(t->hidden, 0, (size_t)easel->frame.tile_columns * sizeof *t->hidden);
    for (guint i = 0; i < easel->rows[row]->len; i++) {
        const guint index = g_array_index(easel->rows[row], guint, i);
        const reel_figure *figure = reel_picture_figure(easel->picture, index);
        const reel_area tiles = reel_area_tiles(figure->area);
        for (int column = tiles.left; column < tiles.right; column++) {
            const reel_patch patch = patch_of(easel, index, column, row);
            if (patch.cover == REEL_COVERS_NONE)
                continue;
            if (hides_tile(easel, figure, &patch)) {
                t->hidden[column] = index + 1;
                t->hash[column] = 0;
            }
            t->hash[column] = reel_hash(t->hash[column], look_of(figure, &patch));
        }
    }
}

static void paint_row(const reel_easel *easel, int row, const tally *t, const uint8_t *due, reel_band band)
{
    for (int column = 0; column < easel->frame.tile_columns; column++) {
        for (int y = 0; due[column] && !t->hidden[column] && y < REEL_TILE; y++)
            memset(band.pixels + y * band.stride + column * REEL_TILE, 0, REEL_TILE * sizeof *band.pixels);
    }
    for (guint i = 0; i < easel->rows[row]->len; i++) {
        const guint index = g_array_index(easel->rows[row], guint, i);
        const reel_figure *figure = reel_picture_figure(easel->picture, index);
        const reel_area tiles = reel_area_tiles(figure->area);
        for (int column = tiles.left; column < tiles.right; column++) {
            if (!due[column] || index + 1 < t->hidden[column])
                continue;
            const reel_patch patch = patch_of(easel, index, column, row);
            if (patch.cover != REEL_COVERS_NONE)
                reel_composite(figure, &patch, band);
        }
    }
}

static void draw_row(void *data, size_t row, int worker_index G_GNUC_UNUSED)
{
    const reel_easel *easel = data;
    const size_t columns = (size_t)easel->frame.tile_columns;
    uint8_t *changed = easel->changed + row * columns;
    tally t;
    tally_row(easel, (int)row, &t);
    for (size_t column = 0; column < columns; column++)
        changed[column] = t.hash[column] != easel->hashes[row * columns + column];
    memcpy(easel->hashes + row * columns, t.hash, columns * sizeof *t.hash);
    const int top = (int)row * REEL_TILE, stride = easel->frame.stride;
    if (memchr(changed, 1, columns))
        paint_row(easel, (int)row, &t, changed,
                  (reel_band){easel->pixels + (size_t)top * (size_t)stride, top, stride});
}

static void sketch_row(void *data, size_t row, int worker_index)
{
    const reel_easel *easel = data;
    if (easel->rows[row]->len == 0)
        return;
    const reel_band band = {easel->workers[worker_index].band, (int)row * REEL_TILE, easel->frame.stride};
    uint8_t touched[MAX_COLUMNS] = {0};
    tally t;
    tally_row(easel, (int)row, &t);
    for (int column = 0; column < easel->frame.tile_columns; column++) {
        touched[column] = t.hash[column] != 0;
        // Past the frame's edge, no figure clears what the band last held.
        if (column + 1 == easel->frame.tile_columns || (int)row + 1 == easel->frame.tile_rows)
            t.hidden[column] = 0;
    }
    paint_row(easel, (int)row, &t, touched, band);
    for (int column = 0; column < easel->frame.tile_columns; column++) {
        if (touched[column])
            easel->sink(easel->sink_data, column, (int)row, band.pixels + column * REEL_TILE, band.stride);
    }
}

static void draw_sprite(void *data, size_t index, int worker_index)
{
    const reel_easel *easel = data;
    reel_sprite_draw(easel->new_sprites->pdata[index], easel->workers[worker_index].scratch);
}

static int64_t size_of(reel_area area)
{
    return (int64_t)(area.right - area.left) * (area.bottom - area.top);
}

static void prepare_sprites(reel_easel *easel)
{
    const guint count = easel->picture->figures->len;
    int64_t work = 0;
    g_ptr_array_set_size(easel->sprite_of, (gint)count);
    g_ptr_array_set_size(easel->new_sprites, 0);
    for (guint i = 0; i < count; i++) {
        const reel_figure *figure = reel_picture_figure(easel->picture, i);
        if (figure->kind != REEL_FIGURE_PATH && figure->kind != REEL_FIGURE_IMAGE)
            continue;
        reel_sprite *sprite = reel_cache_find(easel->sprites, figure->shape);
        if (!sprite) {
            sprite = g_memdup2(&(reel_sprite){.figure = *figure}, sizeof *sprite);
            if (figure->kind == REEL_FIGURE_IMAGE)
                sprite->figure.placed.image = reel_reduction_for(easel->reductions, figure);
            reel_cache_add(easel->sprites, figure->shape, &sprite->cached);
            g_ptr_array_add(easel->new_sprites, sprite);
            work += size_of(figure->area) + SPRITE_OVERHEAD_PIXELS;
        }
        easel->sprite_of->pdata[i] = sprite;
    }
    reel_pool_run(work >= SHARED_FROM_SPRITE_PIXELS ? easel->pool : NULL, easel->new_sprites->len,
                  draw_sprite, easel);
}

static void paint(reel_easel *easel, const reel_picture *picture, reel_task *paint_one_row)
{
    easel->picture = picture;
    prepare_sprites(easel);
    for (int row = 0; row < easel->frame.tile_rows; row++)
        easel->rows[row]->len = 0;
    int64_t work = 0;
    for (guint i = 0; i < picture->figures->len; i++) {
        const reel_figure *figure = reel_picture_figure(picture, i);
        const reel_area tiles = reel_area_tiles(figure->area);
        for (int row = tiles.top; row < tiles.bottom; row++)
            g_array_append_val(easel->rows[row], i);
        work += figure->kind == REEL_FIGURE_WASH || figure->kind == REEL_FIGURE_TRAIL ? 0 : size_of(tiles);
    }
    reel_pool_run(work >= SHARED_FROM_TILES ? easel->pool : NULL, (size_t)easel->frame.tile_rows,
                  paint_one_row, easel);
}

const reel_raster *reel_easel_draw(reel_easel *easel, const reel_picture *picture)
{
    paint(easel, picture, draw_row);
    reel_cache_tidy(easel->sprites);
    reel_cache_tidy(easel->reductions);
    if (easel->restarts)
        memset(easel->changed, 1, (size_t)easel->frame.tile_columns * (size_t)easel->frame.tile_rows);
    easel->restarts = false;
    return &easel->frame;
}

void reel_easel_sketch(reel_easel *easel, const reel_picture *picture, reel_tile_sink *sink, void *data)
{
    easel->sink = sink;
    easel->sink_data = data;
    paint(easel, picture, sketch_row);
    // A still may follow thousands of sketches, whose own sprites must not pile up.
    for (guint i = 0; i < easel->new_sprites->len; i++)
        g_hash_table_remove(easel->sprites, easel->new_sprites->pdata[i]);
}
