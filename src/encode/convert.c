// Each run of changed tiles is copied, with a margin, into a window that libswscale converts as a picture of
// its own. The area filter reads nothing above or below a pair of rows, so only the sides need a margin.
#include "encode/convert.h"

#include <libavutil/imgutils.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>

#include "encode/libav.h"
#include "encode/pixels.h"

enum { LONGEST_RUN = 12, MARGIN = 8, WINDOW = LONGEST_RUN * REEL_TILE + 2 * MARGIN };

struct reel_converter {
    enum AVPixelFormat format;
    bool transparent;
    struct SwsContext *scalers[LONGEST_RUN]; ///< One for each length of run, made when first needed.
    AVFrame *source, *result;
};

struct SwsContext *reel_scaler_new(int width, int height, enum AVPixelFormat format)
{
    struct SwsContext *scaler = reel_allocated(sws_alloc_context());
    av_opt_set_int(scaler, "srcw", width, 0);
    av_opt_set_int(scaler, "srch", height, 0);
    av_opt_set_int(scaler, "dstw", width, 0);
    av_opt_set_int(scaler, "dsth", height, 0);
    av_opt_set_int(scaler, "src_format", AV_PIX_FMT_RGB32, 0);
    av_opt_set_int(scaler, "dst_format", format, 0);
    av_opt_set_int(scaler, "sws_flags", SWS_AREA | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INP, 0);
    av_opt_set_int(scaler, "dst_h_chr_pos", 0, 0);
    if (sws_init_context(scaler, NULL, NULL) < 0) {
        sws_freeContext(scaler);
        return NULL;
    }
    const int *matrix = sws_getCoefficients(SWS_CS_ITU709);
    if (!(av_pix_fmt_desc_get(format)->flags & AV_PIX_FMT_FLAG_RGB))
        sws_setColorspaceDetails(scaler, matrix, 1, matrix, 0, 0, 1 << 16, 1 << 16);
    return scaler;
}

static AVFrame *new_window(enum AVPixelFormat format)
{
    AVFrame *window = reel_allocated(av_frame_alloc());
    window->format = format;
    window->width = WINDOW;
    window->height = REEL_TILE;
    return reel_allocated(av_frame_get_buffer(window, 0) < 0 ? NULL : window);
}

reel_converter *reel_converter_new(enum AVPixelFormat format, bool transparent)
{
    reel_converter *converter = g_new(reel_converter, 1);
    *converter = (reel_converter){format, transparent, .source = new_window(AV_PIX_FMT_RGB32),
                                  .result = new_window(format)};
    return converter;
}

void reel_converter_free(reel_converter *converter)
{
    if (!converter)
        return;
    for (int i = 0; i < LONGEST_RUN; i++)
        sws_freeContext(converter->scalers[i]);
    av_frame_free(&converter->source);
    av_frame_free(&converter->result);
    g_free(converter);
}

static void resolve_alpha(uint32_t *row, int width, bool keep)
{
    if (keep) {
        for (int x = 0; x < width; x++)
            row[x] = reel_unpremultiply(row[x]);
    } else {
        for (int x = 0; x < width; x++)
            row[x] += (255 - (row[x] >> 24)) * 0x01010101U;
    }
}

// Past the frame's edges, the nearest pixel repeats.
static void fill_window(const reel_converter *converter, const reel_raster *frame, reel_area run, int width)
{
    const bool keeps_alpha = av_pix_fmt_desc_get(converter->format)->flags & AV_PIX_FMT_FLAG_ALPHA;
    const int left = run.left - MARGIN;
    const int first = MAX(0, -left), end = MIN(width, frame->width - left);
    for (int y = 0; y < REEL_TILE; y++) {
        const uint32_t *from = frame->pixels + (size_t)MIN(run.top + y, frame->height - 1) * frame->stride;
        uint32_t *row = (uint32_t *)(converter->source->data[0] + y * converter->source->linesize[0]);
        memcpy(row + first, from + left + first, (end - first) * sizeof *row);
        for (int x = 0; x < first; x++)
            row[x] = row[first];
        for (int x = end; x < width; x++)
            row[x] = row[end - 1];
        if (converter->transparent)
            resolve_alpha(row, width, keeps_alpha);
    }
}

static void copy_result(const reel_converter *converter, reel_area run, AVFrame *picture)
{
    const AVFrame *result = converter->result;
    const int width = MIN(run.right + REEL_CHROMA_REACH, picture->width) - run.left;
    const int height = MIN(REEL_TILE, picture->height - run.top);
    int margin_bytes[4], left_bytes[4], width_bytes[4];
    av_image_fill_linesizes(margin_bytes, converter->format, MARGIN);
    av_image_fill_linesizes(left_bytes, converter->format, run.left);
    av_image_fill_linesizes(width_bytes, converter->format, width);
    for (int plane = 0; plane < 4 && width_bytes[plane] > 0; plane++) {
        const int shift =
            plane == 1 || plane == 2 ? av_pix_fmt_desc_get(converter->format)->log2_chroma_h : 0;
        uint8_t *rows = picture->data[plane] + (size_t)(run.top >> shift) * picture->linesize[plane];
        av_image_copy_plane(rows + left_bytes[plane], picture->linesize[plane],
                            result->data[plane] + margin_bytes[plane], result->linesize[plane],
                            width_bytes[plane], AV_CEIL_RSHIFT(height, shift));
    }
}

int reel_converter_update(reel_converter *converter, const reel_raster *frame, AVFrame *picture)
{
    for (reel_area run = {0}; reel_next_changed(frame, LONGEST_RUN, &run);) {
        const int tiles = (run.right - run.left + REEL_TILE - 1) / REEL_TILE;
        const int width = tiles * REEL_TILE + 2 * MARGIN;
        struct SwsContext **scaler = &converter->scalers[tiles - 1];
        if (!*scaler)
            *scaler = reel_scaler_new(width, REEL_TILE, converter->format);
        if (!*scaler)
            return AVERROR(ENOTSUP);
        fill_window(converter, frame, run, width);
        const int result =
            sws_scale(*scaler, (const uint8_t *const *)converter->source->data, converter->source->linesize,
                      0, REEL_TILE, converter->result->data, converter->result->linesize);
        if (result < 0)
            return result;
        copy_result(converter, run, picture);
    }
    return 0;
}
