#include "encode/lzw.h"

#include <string.h>

enum { CODES = 4096, BLOCK = 255, NONE = 0 /**< No string extends to a code this low. */ };

/// A string in the dictionary.
typedef struct entry {
    uint16_t code, length;
} entry;

struct reel_lzw {
    uint16_t *children; ///< At (code << bits) + index, the code of that string with one more pixel.
    entry runs[256];    ///< For each index, the longest string of nothing else.
    int bits;
    int next_code, code_width;
    uint32_t pending;
    int pending_bits;
    uint8_t block[1 + BLOCK]; ///< Its length, then its bytes.
    GByteArray *output;
};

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
    for (int i = 0; i < 1 << lzw->bits; i++)
        lzw->runs[i] = (entry){(uint16_t)i, 1};
    lzw->next_code = (1 << lzw->bits) + 2;
    lzw->code_width = lzw->bits + 1;
}

static entry longest_match(const reel_lzw *lzw, const uint8_t *indices, size_t count)
{
    // Most of a picture is runs, which one comparison finds far sooner than a walk through the dictionary.
    entry match = lzw->runs[indices[0]];
    if (match.length > count || memcmp(indices, indices + 1, match.length - 1) != 0)
        match = (entry){indices[0], 1};
    for (; match.length < count; match.length++) {
        const uint16_t longer = lzw->children[(match.code << lzw->bits) + indices[match.length]];
        if (longer == NONE)
            break;
        match.code = longer;
    }
    return match;
}

static void extend(reel_lzw *lzw, entry string, uint8_t index)
{
    const uint16_t code = (uint16_t)lzw->next_code++;
    lzw->children[(string.code << lzw->bits) + index] = code;
    memset(lzw->children + (code << lzw->bits), 0, sizeof(uint16_t) << lzw->bits);
    if (lzw->runs[index].code == string.code)
        lzw->runs[index] = (entry){code, (uint16_t)(string.length + 1)};
}

void reel_lzw_compress(reel_lzw *lzw, const uint8_t *indices, size_t count, int color_count,
                       GByteArray *output)
{
    const uint8_t bits = (uint8_t)MAX(2, g_bit_storage(color_count - 1));
    g_byte_array_append(output, &bits, 1);
    *lzw = (reel_lzw){.children = lzw->children, .bits = bits, .code_width = bits + 1, .output = output};
    clear_dictionary(lzw);
    for (size_t at = 0; at < count;) {
        const entry match = longest_match(lzw, indices + at, count - at);
        put_bits(lzw, match.code, lzw->code_width);
        at += match.length;
        if (lzw->next_code == CODES) {
            clear_dictionary(lzw);
            continue;
        }
        if (lzw->next_code == 1 << lzw->code_width)
            lzw->code_width++;
        if (at < count)
            extend(lzw, match, indices[at]);
    }
    put_bits(lzw, (1 << bits) + 1, lzw->code_width);
    put_bits(lzw, 0, 7);
    if (lzw->block[0] > 0)
        end_block(lzw);
    end_block(lzw);
}
