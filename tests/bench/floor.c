// Prints the seconds that the encoder alone takes. The linker diverts a render's frames here, where their
// changed tiles are stored; once all are drawn they are fed to the real encoder as fast as it takes them.
#include <string.h>

#include "driver.h"
#include "encode/encoder.h"

void __real_reel_encoder_sample(reel_encoder *encoder, const reel_raster *frame);
bool __real_reel_encoder_write(reel_encoder *encoder, const reel_raster *frame, GError **error);
bool __real_reel_encoder_finish(reel_encoder *encoder, int64_t *size, GError **error);
__typeof__(reel_encoder_sample) __wrap_reel_encoder_sample;
__typeof__(reel_encoder_write) __wrap_reel_encoder_write;
__typeof__(reel_encoder_finish) __wrap_reel_encoder_finish;

typedef struct stored_frame {
    uint8_t *changed;
    uint32_t *tiles;
} stored_frame;

static reel_raster shape;
static GQueue stored = G_QUEUE_INIT;
static double spent;

static void copy_tiles(const stored_frame *frame, uint32_t *pixels, bool stores)
{
    uint32_t *next = frame->tiles;
    for (int tile = 0; tile < shape.tile_columns * shape.tile_rows; tile++) {
        uint32_t *row =
            pixels + (tile / shape.tile_columns * shape.stride + tile % shape.tile_columns) * REEL_TILE;
        for (int y = 0; frame->changed[tile] && y < REEL_TILE; y++, row += shape.stride, next += REEL_TILE)
            memcpy(stores ? next : row, stores ? row : next, REEL_TILE * sizeof *row);
    }
}

void __wrap_reel_encoder_sample(reel_encoder *encoder, const reel_raster *frame)
{
    spent -= seconds_on(CLOCK_MONOTONIC);
    __real_reel_encoder_sample(encoder, frame);
    spent += seconds_on(CLOCK_MONOTONIC);
}

bool __wrap_reel_encoder_write(reel_encoder *encoder G_GNUC_UNUSED, const reel_raster *frame,
                               GError **error G_GNUC_UNUSED)
{
    const size_t tiles = (size_t)frame->tile_columns * (size_t)frame->tile_rows;
    size_t changed = 0;
    for (size_t i = 0; i < tiles; i++)
        changed += frame->changed[i] != 0;
    const stored_frame copy = {g_memdup2(frame->changed, tiles),
                               g_new(uint32_t, changed * REEL_TILE * REEL_TILE + 1)};
    shape = *frame;
    copy_tiles(&copy, (uint32_t *)frame->pixels, true);
    g_queue_push_tail(&stored, g_memdup2(&copy, sizeof copy));
    return true;
}

bool __wrap_reel_encoder_finish(reel_encoder *encoder, int64_t *size, GError **error)
{
    bool sound = true;
    spent -= seconds_on(CLOCK_MONOTONIC);
    for (const GList *link = stored.head; sound && link; link = link->next) {
        const stored_frame *frame = link->data;
        copy_tiles(frame, (uint32_t *)shape.pixels, false);
        shape.changed = frame->changed;
        sound = __real_reel_encoder_write(encoder, &shape, error);
    }
    sound = sound && __real_reel_encoder_finish(encoder, size, error);
    spent += seconds_on(CLOCK_MONOTONIC);
    return sound;
}

int main(int argc, char **argv)
{
    render_case(argc, argv);
    printf("%f\n", spent);
    return 0;
}
