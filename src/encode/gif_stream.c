#include "encode/gif_stream.h"

#include <errno.h>
#include <stdio.h>

#include "encode/lzw.h"
#include "encode/relay.h"

#define LITTLE_ENDIAN_16(value) (uint8_t)(value), (uint8_t)((value) >> 8)

enum {
    SCREEN_BYTES = 13,
    PALETTE_BYTES = 3 * REEL_PALETTE_SIZE,
    FULL_GLOBAL_PALETTE = 0xF7,
    HAS_TRANSPARENCY = 1,
    THEN_KEEP = 1 << 2,
    THEN_ERASE = 2 << 2,
    BACKLOG = 8,
    PLAIN_RUNS = 2,
};

struct reel_gif_stream {
    const reel_encoding *encoding;
    FILE *file;
    reel_relay *relay;
    reel_lzw *lzw;
};

static bool check(const reel_gif_stream *stream, bool succeeded, GError **error)
{
    return succeeded ||
           reel_fail(error, REEL_FAILED, "%s: cannot write: %s", stream->encoding->path, g_strerror(errno));
}

static bool put(const reel_gif_stream *stream, const void *bytes, size_t size, GError **error)
{
    return check(stream, fwrite(bytes, size, 1, stream->file) == 1, error);
}

/// How many pixels from the start have the first one's index in both pictures.
static size_t common_run(const uint8_t *a, const uint8_t *b, size_t count)
{
    uint8_t run[8];
    memset(run, a[0], sizeof run);
    size_t length = 0;
    while (length + sizeof run <= count && !memcmp(a + length, run, sizeof run) &&
           !memcmp(b + length, run, sizeof run))
        length += sizeof run;
    while (length < count && a[length] == a[0] && b[length] == a[0])
        length++;
    return length;
}

// Pixels that are already right may be written as transparent. That pays where it hides detail; a plain
// stretch compresses better as it is, since it continues the colours around it.
static void clear_unchanged(uint8_t *wanted, const uint8_t *shown, size_t count)
{
    for (size_t start = 0; start < count; start++) {
        size_t end = start;
        int runs = 0;
        for (; end < count && wanted[end] == shown[end]; runs++)
            end += common_run(wanted + end, shown + end, count - end);
        if (runs > PLAIN_RUNS)
            memset(wanted + start, REEL_CLEAR, end - start);
        start = end;
    }
}

static bool write_image(void *context, void *job, GError **error)
{
    reel_gif_stream *stream = context;
    reel_gif_image *image = job;
    const int width = image->area.right - image->area.left, height = image->area.bottom - image->area.top;
    const uint8_t flags = (image->erased ? THEN_ERASE : THEN_KEEP) | (image->opaque ? 0 : HAS_TRANSPARENCY);
    const uint8_t control[] = {'!', 0xF9, 4, flags, LITTLE_ENDIAN_16(image->delay), REEL_CLEAR, 0};
    const uint8_t descriptor[] = {',',
                                  LITTLE_ENDIAN_16(image->area.left),
                                  LITTLE_ENDIAN_16(image->area.top),
                                  LITTLE_ENDIAN_16(width),
                                  LITTLE_ENDIAN_16(height),
                                  0};

    const size_t count = (size_t)width * height;
    clear_unchanged(image->pixels, image->pixels + count, count);

    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_byte_array_append(bytes, control, sizeof control);
    g_byte_array_append(bytes, descriptor, sizeof descriptor);
    reel_lzw_compress(stream->lzw, image->pixels, count, image->color_count, bytes);
    return put(stream, bytes->data, bytes->len, error);
}

static bool write_head(const reel_gif_stream *stream, const uint32_t *colors, GError **error)
{
    static const char loop_for_ever[] = "!\xFF\x0BNETSCAPE2.0\x03\x01\0\0";
    const reel_encoding *encoding = stream->encoding;
    uint8_t head[SCREEN_BYTES + PALETTE_BYTES] = {'G',
                                                  'I',
                                                  'F',
                                                  '8',
                                                  '9',
                                                  'a',
                                                  LITTLE_ENDIAN_16(encoding->width),
                                                  LITTLE_ENDIAN_16(encoding->height),
                                                  FULL_GLOBAL_PALETTE,
                                                  REEL_CLEAR};
    for (int i = 0; colors && i < PALETTE_BYTES; i++)
        head[SCREEN_BYTES + i] = (uint8_t)(colors[i / 3] >> (16 - 8 * (i % 3)));
    return put(stream, head, sizeof head, error) &&
           (!encoding->loops || put(stream, loop_for_ever, sizeof loop_for_ever, error));
}

reel_gif_stream *reel_gif_stream_open(const reel_encoding *encoding, reel_outfile *file, GError **error)
{
    reel_gif_stream *stream = g_new0(reel_gif_stream, 1);
    stream->encoding = encoding;
    stream->lzw = reel_lzw_new();
    stream->relay = reel_relay_new(encoding->threads > 1 ? BACKLOG : 0, write_image, g_free, stream);
    stream->file = fopen(reel_outfile_draft(file), "wbe");
    if (!check(stream, stream->file != NULL, error) || !write_head(stream, NULL, error))
        g_clear_pointer(&stream, reel_gif_stream_free);
    return stream;
}

void reel_gif_stream_free(reel_gif_stream *stream)
{
    reel_relay_free(stream->relay);
    reel_lzw_free(stream->lzw);
    if (stream->file)
        fclose(stream->file);
    g_free(stream);
}

bool reel_gif_stream_add(reel_gif_stream *stream, reel_gif_image *image, GError **error)
{
    return reel_relay_push(stream->relay, image, error);
}

bool reel_gif_stream_finish(reel_gif_stream *stream, const reel_palette *palette, GError **error)
{
    return reel_relay_wait(stream->relay, error) && put(stream, ";", 1, error) &&
           check(stream, fseek(stream->file, 0, SEEK_SET) == 0, error) &&
           write_head(stream, reel_palette_colors(palette), error) &&
           check(stream, fclose(g_steal_pointer(&stream->file)) == 0, error);
}
