// PNG: a still, a folder of numbered frames, and APNG.
#include "encode/folder.h"
#include "encode/movie.h"
#include "encode/video.h"

static void choose_compression(const reel_encoding *encoding, reel_settings *settings)
{
    settings->pixels = encoding->transparent ? AV_PIX_FMT_RGBA : AV_PIX_FMT_RGB24;
    // Flat drawings compress best unfiltered.
    av_dict_set(&settings->codec, "pred", "none", 0);
    av_dict_set_int(&settings->codec, "compression_level", reel_by_quality(encoding, 1, 3, 7), 0);
}

static void choose_png(const reel_encoding *encoding, G_GNUC_UNUSED const char *encoder,
                       reel_settings *settings)
{
    choose_compression(encoding, settings);
    settings->skips_still = true;
    if (encoding->frame_count == 1)
        av_dict_set(&settings->codec, "threads", "1", 0);
}

static void choose_apng(const reel_encoding *encoding, G_GNUC_UNUSED const char *encoder,
                        reel_settings *settings)
{
    choose_compression(encoding, settings);
    av_dict_set_int(&settings->muxer, "plays", encoding->loops ? 0 : 1, 0);
}

static const reel_recipe png_recipe = {.video = {"png"}, .choose = choose_png};
static const reel_recipe apng_recipe = {.muxer = "apng", .video = {"apng"}, .choose = choose_apng};

/// PNG files written end to end, which for a still is just the one.
typedef struct png_series {
    const reel_encoding *encoding;
    reel_outfile *file;
    reel_video *video;
    GArray *sizes;    ///< Of each frame's file, as ints.
    AVPacket *latest; ///< Stands for the frames after it in which nothing changed.
} png_series;

static bool repeat_latest(png_series *series, int64_t until, GError **error)
{
    while (series->sizes->len < until) {
        if (!reel_outfile_write(series->file, series->latest->data, series->latest->size, error))
            return false;
        g_array_append_val(series->sizes, series->latest->size);
    }
    return true;
}

static bool take_packet(void *context, AVPacket *packet, GError **error)
{
    png_series *series = context;
    if (!repeat_latest(series, packet->pts, error))
        return false;
    av_packet_unref(series->latest);
    av_packet_move_ref(series->latest, packet);
    return true;
}

static void *series_open(const reel_format *format, const reel_encoding *encoding, reel_outfile *file,
                         GError **error)
{
    g_autofree png_series *series = g_new(png_series, 1);
    reel_video *video = reel_video_open(format->methods->recipe, encoding, NULL, take_packet, series, error);
    if (!video)
        return NULL;
    *series = (png_series){encoding, file, video, g_array_new(FALSE, FALSE, sizeof(int)),
                           reel_allocated(av_packet_alloc())};
    return g_steal_pointer(&series);
}

static bool series_write(void *state, const reel_raster *frame, GError **error)
{
    const png_series *series = state;
    return reel_video_write(series->video, frame, error);
}

static bool series_finish(void *state, GError **error)
{
    png_series *series = state;
    return reel_video_finish(series->video, error) &&
           repeat_latest(series, series->encoding->frame_count, error);
}

static bool series_unpack(void *state, GError **error)
{
    const png_series *series = state;
    return reel_folder_replace_frames(series->encoding->path, reel_outfile_draft(series->file),
                                      &g_array_index(series->sizes, int, 0), (int)series->sizes->len, error);
}

static void series_free(void *state)
{
    png_series *series = state;
    reel_video_free(series->video);
    g_array_unref(series->sizes);
    av_packet_free(&series->latest);
    g_free(series);
}

const reel_format reel_format_png = {
    .extension = "png",
    .doc = "One lossless frame.",
    .still = true,
    .alpha = true,
    .methods = &(const reel_format_methods){series_open, series_write, series_finish, series_free,
                                            .recipe = &png_recipe},
};

const reel_format reel_format_png_folder = {
    .extension = "/",
    .doc = "A folder of numbered PNGs, one for each frame.",
    .alpha = true,
    .methods = &(const reel_format_methods){series_open, series_write, series_finish, series_free,
                                            .unpack = series_unpack, .recipe = &png_recipe},
};

const reel_format reel_format_apng = {
    .extension = "apng",
    .doc = "A lossless animated PNG, with transparency.",
    .preview = true,
    .alpha = true,
    .methods = REEL_MOVIE_METHODS(&apng_recipe),
};
