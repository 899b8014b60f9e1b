// GIF: decides which area each image covers and how long it stays. An image is held back until the picture
// next changes, since only then are its delay and its disposal known.
#include <math.h>

#include "encode/format.h"
#include "encode/gif_stream.h"

enum {
    SHORTEST_DELAY = 2, // Browsers slow anything shorter to 10.
    LONGEST_DELAY = 65535,
};

/// The three canvases hold palette indices, and times are in centiseconds.
typedef struct reel_gif {
    const reel_encoding *encoding;
    reel_palette *palette;
    reel_gif_stream *stream;
    uint8_t *under;  ///< On screen before the held image.
    uint8_t *held;   ///< On screen with it.
    uint8_t *latest; ///< The last frame that was given.
    reel_area held_area;
    reel_area touched; ///< Where `latest` may differ from `held`.
    int64_t held_since;
    int frames;
} reel_gif;

static bool is_empty(reel_area area)
{
    return area.left >= area.right;
}

static reel_area join(reel_area a, reel_area b)
{
    if (is_empty(a) || is_empty(b))
        return is_empty(a) ? b : a;
    return (reel_area){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                       MAX(a.bottom, b.bottom)};
}

static size_t row_start(const reel_gif *gif, int y)
{
    return (size_t)y * gif->encoding->width;
}

/// The bounds, inside @p within, of the pixels that differ; with @p cleared, of those that also become clear.
static reel_area find_changes(const reel_gif *gif, const uint8_t *from, const uint8_t *to, reel_area within,
                              bool cleared)
{
    reel_area bounds = {0};
    for (int y = within.top; y < within.bottom; y++) {
        const uint8_t *before = from + row_start(gif, y), *after = to + row_start(gif, y);
        int left = within.left, right = within.right;
        if (memcmp(before + left, after + left, right - left) == 0)
            continue;
        while (left < right && (before[left] == after[left] || (cleared && after[left] != REEL_CLEAR)))
            left++;
        while (left < right &&
               (before[right - 1] == after[right - 1] || (cleared && after[right - 1] != REEL_CLEAR)))
            right--;
        bounds = join(bounds, (reel_area){left, y, right, y + 1});
    }
    return bounds;
}

/// Writes the held image, which ends at @p time. If @p erase is not empty, at least that is cleared
/// afterwards.
static bool release(reel_gif *gif, int64_t time, reel_area erase, GError **error)
{
    gif->held_area = join(gif->held_area, erase);
    if (is_empty(gif->held_area))
        gif->held_area = (reel_area){0, 0, 1, 1};
    const reel_area area = gif->held_area;
    const size_t width = area.right - area.left, count = width * (area.bottom - area.top);
    reel_gif_image *image = g_malloc(sizeof *image + 2 * count);
    *image = (reel_gif_image){.area = area,
                              .delay = (int)(time - gif->held_since),
                              .color_count = reel_palette_count(gif->palette),
                              .opaque = gif->held_since == 0 && !gif->encoding->transparent,
                              .erased = !is_empty(erase)};
    uint8_t *row = image->pixels;
    for (int y = area.top; y < area.bottom; y++, row += width) {
        const size_t start = row_start(gif, y) + area.left;
        memcpy(row, gif->held + start, width);
        memcpy(row + count, gif->under + start, width);
        if (image->erased)
            memset(gif->held + start, REEL_CLEAR, width);
        memcpy(gif->under + start, gif->held + start, width);
    }
    if (image->erased)
        gif->touched = join(gif->touched, area);
    gif->held_area = (reel_area){0};
    gif->held_since = time;
    return reel_gif_stream_add(gif->stream, image, error);
}

// A hold that is too long for one delay goes on in images that change nothing.
static bool hold_until(reel_gif *gif, int64_t time, reel_area erase, GError **error)
{
    while (time - gif->held_since > LONGEST_DELAY) {
        if (!release(gif, gif->held_since + LONGEST_DELAY - SHORTEST_DELAY, (reel_area){0}, error))
            return false;
    }
    return release(gif, time, erase, error);
}

static void hold_latest(reel_gif *gif, reel_area area)
{
    for (int y = area.top; y < area.bottom; y++) {
        const size_t start = row_start(gif, y) + area.left;
        memcpy(gif->held + start, gif->latest + start, area.right - area.left);
    }
    gif->held_area = area;
    gif->touched = (reel_area){0};
}

static int64_t start_time(const reel_gif *gif, int frame)
{
    return (int64_t)floor(frame * 100.0 / gif->encoding->fps + 0.5);
}

static int64_t end_time(const reel_gif *gif)
{
    return MAX(SHORTEST_DELAY, start_time(gif, gif->encoding->frame_count));
}

static reel_area whole_canvas(const reel_gif *gif)
{
    return (reel_area){0, 0, gif->encoding->width, gif->encoding->height};
}

static bool gif_write(void *state, const reel_raster *frame, GError **error)
{
    reel_gif *gif = state;
    for (reel_area run = {0}; reel_next_changed(frame, frame->tile_columns, &run);) {
        for (int y = run.top; y < run.bottom; y++)
            reel_palette_map(gif->palette, frame->pixels + (size_t)y * frame->stride + run.left,
                             run.right - run.left, gif->latest + row_start(gif, y) + run.left);
        gif->touched = join(gif->touched, run);
    }
    const int index = gif->frames++;
    if (index == 0) {
        hold_latest(gif, whole_canvas(gif));
        return true;
    }

    // Above 50 fps, frames are dropped; but time is kept for the last, which shows where things end up.
    const int64_t last_start = end_time(gif) - SHORTEST_DELAY;
    const int64_t time = MIN(start_time(gif, index), last_start);
    const bool is_last = gif->frames == gif->encoding->frame_count;
    if (time < gif->held_since + SHORTEST_DELAY || (!is_last && time > last_start - SHORTEST_DELAY))
        return true;

    gif->touched = find_changes(gif, gif->held, gif->latest, gif->touched, false);
    if (is_empty(gif->touched))
        return true;
    // An image cannot make a pixel clear: the one before has to be erased there.
    reel_area erase = {0};
    if (gif->encoding->transparent)
        erase = find_changes(gif, gif->held, gif->latest, gif->touched, true);
    if (!hold_until(gif, time, erase, error))
        return false;
    hold_latest(gif, is_empty(erase) ? gif->touched
                                     : find_changes(gif, gif->held, gif->latest, gif->touched, false));
    return true;
}

static bool gif_finish(void *state, GError **error)
{
    reel_gif *gif = state;
    // Some players start the next lap on top of the last image.
    const bool erases = gif->encoding->transparent && gif->encoding->loops;
    return hold_until(gif, end_time(gif), erases ? whole_canvas(gif) : (reel_area){0}, error) &&
           reel_gif_stream_finish(gif->stream, gif->palette, error);
}

static void gif_sample(void *state, const reel_raster *frame)
{
    const reel_gif *gif = state;
    reel_palette_sample(gif->palette, frame);
}

static void *gif_open(G_GNUC_UNUSED const reel_format *format, const reel_encoding *encoding,
                      reel_outfile *file, GError **error)
{
    reel_gif_stream *stream = reel_gif_stream_open(encoding, file, error);
    if (!stream)
        return NULL;
    const size_t size = (size_t)encoding->width * encoding->height;
    reel_gif *gif = g_new(reel_gif, 1);
    *gif = (reel_gif){encoding,        reel_palette_new(encoding, false),
                      stream,          g_malloc0(size),
                      g_malloc0(size), g_malloc0(size)};
    return gif;
}

static void gif_free(void *state)
{
    reel_gif *gif = state;
    reel_gif_stream_free(gif->stream);
    reel_palette_free(gif->palette);
    g_free(gif->under);
    g_free(gif->held);
    g_free(gif->latest);
    g_free(gif);
}

const reel_format reel_format_gif = {
    .extension = "gif",
    .doc = "A small looping preview that shows anywhere.",
    .preview = true,
    .alpha = true,
    .sampled = true,
    .shrinks = true,
    .methods = &(const reel_format_methods){gif_open, gif_write, gif_finish, gif_free, .sample = gif_sample},
};
