// A decoder only follows codes, so the encoder may take any string in the dictionary that fits the pixels
// ahead. This one follows a few such strings at once, and takes the longest.
#include "encode/lzw.h"

#include <stdbool.h>
#include <string.h>

enum { CODES = 4096, BEAM = 4, BLOCK = 255, NONE = 0 /**< No string extends to a code this low. */ };

struct reel_lzw {
    uint16_t *children; ///< At (code << bits) + index, the code of that string with one more pixel.
    int bits;
    int next_code, code_width;
    uint32_t pending;
    int pending_bits;
    uint8_t block[1 + BLOCK]; ///< Its length, then its bytes.
    GByteArray *output;
};

typedef struct match {
    int code;
    uint8_t first;
    size_t length;
} match;

reel_lzw *reel_lzw_new(void)
{
    reel_lzw *lzw = g_new0(reel_lzw, 1);
    lzw->children = g_new(uint16_t, CODES << 8);
    return lzw;
}

void reel_lzw_free(reel_lzw *lzw)
{
    if (lzw)
        g_free(lzw->children);
    g_free(lzw);
}

static void end_block(reel_lzw *lzw)
{
    g_byte_array_append(lzw->output, lzw->block, 1 + lzw->block[0]);
    lzw->block[0] = 0;
}

static void put_bits(reel_lzw *lzw, int value, int width)
{
    lzw->pending |= (uint32_t)value << lzw->pending_bits;
    for (lzw->pending_bits += width; lzw->pending_bits >= 8; lzw->pending_bits -= 8) {
        lzw->block[++lzw->block[0]] = (uint8_t)lzw->pending;
        lzw->pending >>= 8;
        if (lzw->block[0] == BLOCK)
            end_block(lzw);
    }
}

static void clear_dictionary(reel_lzw *lzw)
{
    put_bits(lzw, 1 << lzw->bits, lzw->code_width);
    memset(lzw->children, 0, sizeof(uint16_t) << 2 * lzw->bits);
    lzw->next_code = (1 << lzw->bits) + 2;
    lzw->code_width = lzw->bits + 1;
}

static match longest_match(const reel_lzw *lzw, uint8_t first, const uint8_t *indices, const uint8_t *others,
                           size_t count)
{
    const uint16_t *children = lzw->children;
    const int bits = lzw->bits;
    int codes[BEAM + 1] = {first}, longer[BEAM + 1];
    size_t length = 1;
    for (int alive = 1; length < count; length++) {
        const uint8_t index = indices[length], other = others[length];
        int found = 0;
        for (int i = 0; i < alive && found < BEAM; i++) {
            const uint16_t *row = children + (codes[i] << bits);
            longer[found] = row[other];
            found += row[other] != NONE;
            longer[found] = row[index];
            found += row[index] != NONE && index != other;
        }
        if (found == 0)
            break;
        memcpy(codes, longer, sizeof codes);
        alive = found;
    }
    return (match){codes[0], first, length};
}

// The decoder's next entry is the string before plus this one's first pixel, and this string may already use
// it.
static match try_first(reel_lzw *lzw, uint16_t *entry, uint8_t first, const uint8_t *indices,
                       const uint8_t *others, size_t count)
{
    const bool is_new = entry && entry[first] == NONE;
    if (is_new)
        entry[first] = (uint16_t)lzw->next_code;
    const match found = longest_match(lzw, first, indices, others, count);
    if (is_new)
        entry[first] = NONE;
    return found;
}

void reel_lzw_compress(reel_lzw *lzw, const uint8_t *indices, const uint8_t *others, size_t count,
                       int color_count, GByteArray *output)
{
    const uint8_t bits = (uint8_t)MAX(2, g_bit_storage(color_count - 1));
    g_byte_array_append(output, &bits, 1);
    *lzw = (reel_lzw){.children = lzw->children, .bits = bits, .code_width = bits + 1, .output = output};
    clear_dictionary(lzw);

    uint16_t *previous = NULL; // The children of the string before.
    for (size_t at = 0; at < count;) {
        if (lzw->next_code == CODES) {
            clear_dictionary(lzw);
            previous = NULL;
        }
        memset(lzw->children + (lzw->next_code << bits), 0, sizeof(uint16_t) << bits);
        match best = try_first(lzw, previous, others[at], indices + at, others + at, count - at);
        if (indices[at] != others[at]) {
            const match second = try_first(lzw, previous, indices[at], indices + at, others + at, count - at);
            if (second.length > best.length)
                best = second;
        }
        put_bits(lzw, best.code, lzw->code_width);
        if (previous) {
            if (previous[best.first] == NONE)
                previous[best.first] = (uint16_t)lzw->next_code;
            if (++lzw->next_code == 1 << lzw->code_width && lzw->next_code < CODES)
                lzw->code_width++;
        }
        previous = lzw->children + (best.code << bits);
        at += best.length;
    }
    put_bits(lzw, (1 << bits) + 1, lzw->code_width);
    put_bits(lzw, 0, 7);
    if (lzw->block[0] > 0)
        end_block(lzw);
    end_block(lzw);
}
