#include "core/curve.h"
#include "core/template.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_auto(fuzz_case) c = {0};
    if (!fuzz_case_init(&c, data, size))
        return 0;
    const char *text = reel_replace_variables(&c.compiler, c.source.text, c.pos);
    const reel_curve *curve = text ? reel_curve_parse(&c.compiler, text, c.pos) : NULL;
    fuzz_case_check(&c, curve);
    reel_track track = {0};
    for (int tick = 0; curve && tick < 8; tick++) {
        if (tick % 4 == 0)
            reel_curve_aim(curve, &track, 100 - 50 * tick, tick == 0);
        reel_curve_advance(curve, &track, 60);
        if (reel_curve_is_tween(curve))
            reel_curve_progress(curve, tick / 7.0);
    }
    return 0;
}
