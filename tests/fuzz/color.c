#include "core/color.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_auto(fuzz_case) c = {0};
    if (!fuzz_case_init(&c, data, size))
        return 0;
    reel_paint paint = {0};
    fuzz_case_check(&c, reel_paint_compile(&c.compiler, c.source.text, c.pos, &paint));
    const uint32_t pixel = c.error ? 0 : reel_color_pixel(reel_paint_eval(&paint, &c.scope));
    for (int shift = 0; shift < 24; shift += 8)
        g_assert_cmpuint(pixel >> shift & 255, <=, pixel >> 24);
    return 0;
}
