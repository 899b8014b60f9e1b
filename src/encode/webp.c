// Animated WebP, always in its lossless mode: the lossy one blurs coloured edges and leaves faint ghosts of
// what moved. Files shrink by having fewer colours instead.
#include "encode/movie.h"
#include "encode/palette.h"
#include "encode/pixels.h"

typedef struct reel_webp {
    void *movie;
    reel_palette *palette; ///< NULL while every colour is kept.
    uint32_t *reduced;
} reel_webp;

static void choose(const reel_encoding *encoding, G_GNUC_UNUSED const char *encoder, reel_settings *settings)
{
    settings->pixels = AV_PIX_FMT_RGB32;
    av_dict_set(&settings->codec, "lossless", "1", 0);
    // In lossless mode, both of these set only the effort.
    av_dict_set_int(&settings->codec, "compression_level", reel_by_quality(encoding, 0, 1, 4), 0);
    av_dict_set_int(&settings->codec, "quality", reel_by_quality(encoding, 0, 20, 75), 0);
    av_dict_set_int(&settings->muxer, "loop", encoding->loops ? 0 : 1, 0);
}

static void *webp_open(const reel_format *format, const reel_encoding *encoding, reel_outfile *file,
                       GError **error)
{
    void *movie = reel_movie_open(format, encoding, file, error);
    if (!movie)
        return NULL;
    reel_webp *webp = g_new0(reel_webp, 1);
    webp->movie = movie;
    if (encoding->coarseness > 0)
        webp->palette = reel_palette_new(encoding, true);
    return webp;
}

static void webp_sample(void *state, const reel_raster *frame)
{
    const reel_webp *webp = state;
    if (webp->palette)
        reel_palette_sample(webp->palette, frame);
}

static void reduce_colors(reel_webp *webp, const reel_raster *frame)
{
    if (!webp->reduced)
        webp->reduced = g_new0(uint32_t, (size_t)frame->stride * frame->tile_rows * REEL_TILE);
    const uint32_t *colors = reel_palette_colors(webp->palette);
    uint8_t indices[REEL_TILE];
    for (reel_area tile = {0}; reel_next_changed(frame, 1, &tile);) {
        for (int y = tile.top; y < tile.bottom; y++) {
            const size_t start = (size_t)y * frame->stride + tile.left;
            reel_palette_map(webp->palette, frame->pixels + start, tile.right - tile.left, indices);
            for (int x = 0; x < tile.right - tile.left; x++)
                webp->reduced[start + x] = colors[indices[x]];
        }
    }
}

static bool webp_write(void *state, const reel_raster *frame, GError **error)
{
    reel_webp *webp = state;
    reel_raster shown = *frame;
    if (webp->palette) {
        reduce_colors(webp, frame);
        shown.pixels = webp->reduced;
    }
    return reel_movie_write(webp->movie, &shown, error);
}

static bool webp_finish(void *state, GError **error)
{
    const reel_webp *webp = state;
    return reel_movie_finish(webp->movie, error);
}

static void webp_free(void *state)
{
    reel_webp *webp = state;
    reel_movie_free(webp->movie);
    reel_palette_free(webp->palette);
    g_free(webp->reduced);
    g_free(webp);
}

// Plain libwebp would leave trails on transparent frames.
static const reel_recipe recipe = {.muxer = "webp", .video = {"libwebp_anim"}, .choose = choose};

const reel_format reel_format_webp = {
    .extension = "webp",
    .doc = "A lossless looping preview for browsers, with transparency.",
    .preview = true,
    .alpha = true,
    .sampled = true,
    .shrinks = true,
    .methods = &(const reel_format_methods){webp_open, webp_write, webp_finish, webp_free,
                                            .sample = webp_sample, .recipe = &recipe},
};
