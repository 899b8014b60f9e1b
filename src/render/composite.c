#include "render/composite.h"

#include <string.h>

// The compiler's vector types give SSE2, AVX2 or NEON from one source, with the same results.
typedef uint32_t lanes __attribute__((vector_size(4 * REEL_LANES)));
typedef int32_t signed_lanes __attribute__((vector_size(4 * REEL_LANES)));
typedef uint16_t half_lanes __attribute__((vector_size(4 * REEL_LANES)));
typedef float real_lanes __attribute__((vector_size(4 * REEL_LANES)));

#define INLINE static inline __attribute__((always_inline))
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define FOR_EACH_PROCESSOR __attribute__((target_clones("avx2", "default")))
#else
#define FOR_EACH_PROCESSOR
#endif

#define LANE_NUMBERS ((signed_lanes){0, 1, 2, 3, 4, 5, 6, 7})
#define EVERY_LANE(value) ((lanes){0} + (uint32_t)(value))

INLINE lanes load(const void *from)
{
    lanes value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE void store(void *to, lanes value)
{
    memcpy(to, &value, sizeof value);
}

// Each channel times share / 255, rounded.
INLINE lanes scaled(lanes pixels, lanes share)
{
    const half_lanes factor = (half_lanes)(share | share << 16);
    const half_lanes low = ((half_lanes)pixels & 255) * factor + 128,
                     high = ((half_lanes)pixels >> 8) * factor + 128;
    return (lanes)((low + (low >> 8)) >> 8 | ((high + (high >> 8)) & 0xFF00));
}

// Two 16-bit channels times strength / 65536, rounded.
INLINE lanes weakened(lanes channels, lanes strength)
{
    return ((channels & 0xFFFF) * strength + 0x8000) >> 16 |
           (((channels >> 16) * strength + 0x8000) & 0xFFFF0000);
}

INLINE void lay_over(uint32_t *under, lanes pixels)
{
    store(under, pixels + scaled(load(under), 255 - (pixels >> 24)));
}

// Shifts stand in for comparisons, which older compilers do lane by lane.
INLINE lanes inside(reel_area area, int x)
{
    return (lanes)((area.left - 1 - x - LANE_NUMBERS) >> 31 & (LANE_NUMBERS + x - area.right) >> 31);
}

INLINE lanes as_byte(signed_lanes value)
{
    value &= ~(value >> 31);
    return (lanes)((value | (255 - value) >> 31) & 255);
}

INLINE void lay_covered(uint32_t *under, const reel_figure *figure, lanes coverage)
{
    if (figure->weight != 255) {
        const lanes full = (lanes)((254 - (signed_lanes)coverage) >> 31);
        coverage = scaled(coverage, (full & 255) | figure->weight);
    }
    lay_over(under, scaled(EVERY_LANE(figure->pixel), coverage));
}

INLINE uint32_t *row_of(reel_band band, int y)
{
    return band.pixels + (ptrdiff_t)(y - band.top) * band.stride;
}

// Every pixel becomes `pixel` plus `kept` / 255 of itself.
INLINE void paint_flat(uint32_t pixel, uint32_t kept, reel_area area, reel_band band)
{
    for (int x = area.left & -REEL_LANES; x < area.right; x += REEL_LANES) {
        const lanes mask = inside(area, x), pixels = pixel & mask, shares = (kept | ~mask) & 255;
        const bool replaces = kept == 0 && x >= area.left && x + REEL_LANES <= area.right;
        for (int y = area.top; y < area.bottom; y++)
            store(row_of(band, y) + x,
                  replaces ? pixels : pixels + scaled(load(row_of(band, y) + x), shares));
    }
}

// A pixel's coverage is 1/2 - (d^2 - r^2) / 2r, which is its depth inside the edge to first order, and adds
// up to exactly the disc's area.
static reel_cover circle_cover(reel_vec centre, double radius, reel_area area)
{
    const double left = area.left + 0.5 - centre.x, right = area.right - 0.5 - centre.x;
    const double top = area.top + 0.5 - centre.y, bottom = area.bottom - 0.5 - centre.y;
    const reel_vec near = {reel_clamp(0, left, right), reel_clamp(0, top, bottom)},
                   far = {MAX(-left, right), MAX(-top, bottom)};
    if (reel_dot(near, near) >= radius * (radius + 1))
        return REEL_COVERS_NONE;
    return reel_dot(far, far) <= radius * (radius - 1) ? REEL_COVERS_ALL : REEL_COVERS_SOME;
}

static reel_cover hole_cover(const reel_figure *disc, reel_area area)
{
    return disc->disc.inner > 0 ? circle_cover(disc->disc.centre, disc->disc.inner, area) : REEL_COVERS_NONE;
}

reel_cover reel_disc_cover(const reel_figure *disc, reel_area area)
{
    const reel_cover outer = circle_cover(disc->disc.centre, disc->disc.outer, area);
    return MIN(outer, REEL_COVERS_ALL - hole_cover(disc, area));
}

/// That coverage, times 255, as the sum of a term for the column and one for the row. Both are measured from
/// the patch's corner, so that floats are enough for any radius.
typedef struct circle_terms {
    real_lanes columns;
    float row_slope, row_curve;
} circle_terms;

INLINE circle_terms terms_of(reel_vec centre, double radius, int x, int y)
{
    const reel_vec corner = {x + 0.5 - centre.x, y + 0.5 - centre.y};
    const double gain = -127.5 / radius;
    const real_lanes steps = __builtin_convertvector(LANE_NUMBERS, real_lanes);
    const float base = (float)(128 + (reel_dot(corner, corner) - radius * radius) * gain);
    return (circle_terms){base + steps * ((float)(2 * corner.x * gain) + steps * (float)gain),
                          (float)(2 * corner.y * gain), (float)gain};
}

INLINE lanes circle_coverage(const circle_terms *terms, int row)
{
    return as_byte(__builtin_convertvector(
        terms->columns + (float)row * (terms->row_slope + (float)row * terms->row_curve), signed_lanes));
}

INLINE void paint_disc(const reel_figure *figure, reel_area area, reel_band band)
{
    const bool has_hole = hole_cover(figure, area) == REEL_COVERS_SOME;
    for (int x = area.left & -REEL_LANES; x < area.right; x += REEL_LANES) {
        const lanes mask = inside(area, x);
        const circle_terms outer = terms_of(figure->disc.centre, figure->disc.outer, x, area.top);
        const circle_terms inner =
            has_hole ? terms_of(figure->disc.centre, figure->disc.inner, x, area.top) : outer;
        for (int y = area.top; y < area.bottom; y++) {
            lanes coverage = circle_coverage(&outer, y - area.top);
            if (has_hole)
                coverage = as_byte((signed_lanes)(coverage - circle_coverage(&inner, y - area.top)));
            lay_covered(row_of(band, y) + x, figure, coverage & mask);
        }
    }
}

INLINE void paint_sprite(const reel_figure *figure, const reel_patch *patch, reel_band band)
{
    const uint8_t *at = patch->cell;
    for (int y = patch->area.top; y < patch->area.bottom; y++) {
        for (int x = patch->area.left & -REEL_LANES; x < patch->area.right; x += REEL_LANES) {
            if (figure->kind == REEL_FIGURE_IMAGE) {
                lay_over(row_of(band, y) + x, scaled(load(at), EVERY_LANE(figure->pixel >> 24)));
                at += sizeof(lanes);
                continue;
            }
            uint32_t halves[2];
            memcpy(halves, at, sizeof halves);
            at += REEL_LANES;
            const uint32_t low = GUINT32_FROM_LE(halves[0]), high = GUINT32_FROM_LE(halves[1]);
            if (low | high)
                lay_covered(row_of(band, y) + x, figure,
                            (lanes){low, low, low, low, high, high, high, high} >>
                                    (lanes){0, 8, 16, 24, 0, 8, 16, 24} &
                                255);
        }
    }
}

INLINE void paint_ghosts(const reel_patch *patch, reel_band band)
{
    const lanes strength = EVERY_LANE(patch->strength);
    for (int y = patch->area.top; y < patch->area.bottom; y++) {
        for (int x = patch->area.left & -REEL_LANES; x < patch->area.right; x += REEL_LANES) {
            const uint32_t *channels =
                patch->ghosts->channels + 2 * ((y & (REEL_TILE - 1)) * REEL_TILE + (x & (REEL_TILE - 1)));
            const lanes low = weakened(load(channels), strength) + 0x00800080;
            const lanes high = weakened(load(channels + REEL_LANES), strength) + 0x00800080;
            lay_over(row_of(band, y) + x, (low >> 8 & 0x00FF00FF) | (high & 0xFF00FF00));
        }
    }
}

FOR_EACH_PROCESSOR static void composite(const reel_figure *figure, const reel_patch *patch, reel_band band)
{
    if (figure->kind == REEL_FIGURE_WASH)
        paint_flat(scaled(EVERY_LANE(figure->pixel), EVERY_LANE(figure->weight))[0], 255 - figure->weight,
                   patch->area, band);
    else if (patch->cover == REEL_COVERS_ALL)
        paint_flat(figure->pixel, 255 - (figure->pixel >> 24), patch->area, band);
    else if (figure->kind == REEL_FIGURE_DISC)
        paint_disc(figure, patch->area, band);
    else if (figure->kind == REEL_FIGURE_TRAIL)
        paint_ghosts(patch, band);
    else
        paint_sprite(figure, patch, band);
}

FOR_EACH_PROCESSOR static void stamp(uint32_t *channels, uint32_t strength, const uint32_t *pixels,
                                     int stride)
{
    for (int y = 0; y < REEL_TILE; y++, pixels += stride) {
        for (int x = 0; x < REEL_TILE; x += REEL_LANES, channels += 2 * REEL_LANES) {
            const lanes over = load(pixels + x), clear = 255 - (over >> 24);
            const lanes kept = ((clear * 257 + (clear >> 7)) * (strength >> 1)) >> 15;
            store(channels, weakened(load(channels), kept) + (over << 8 & 0xFF00FF00));
            store(channels + REEL_LANES, weakened(load(channels + REEL_LANES), kept) + (over & 0xFF00FF00));
        }
    }
}

// The clones are static, since the compiler would export their resolvers otherwise.
void reel_composite(const reel_figure *figure, const reel_patch *patch, reel_band band)
{
    composite(figure, patch, band);
}

void reel_composite_stamp(reel_ghost_tile *ghosts, uint32_t strength, const uint32_t *pixels, int stride)
{
    stamp(ghosts->channels, strength, pixels, stride);
}
