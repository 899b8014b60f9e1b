// Every recording reader, then the framing of what it read.
#include "timeline/recording.h"

#include <math.h>

#include "target.h"

static void check_samples(const GArray *samples)
{
    const reel_sample *sample = (const reel_sample *)samples->data;
    g_assert_cmpuint(samples->len, >, 0);
    for (guint i = 0; i < samples->len; i++) {
        g_assert_true(isfinite(sample[i].time) && isfinite(sample[i].x) && isfinite(sample[i].y));
        g_assert_true(i == 0 || sample[i].time >= sample[i - 1].time);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const reel_reading readings[] = {{0}, {"time=1,x=2,y=3", "ms"}};
    static const reel_framing framings[] = {{0, INFINITY, 1, INFINITY, false, 640, 360},
                                            {0.01, 5, 2, 0.2, true, 640, 360}};
    for (size_t i = 0; i < G_N_ELEMENTS(readings); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(reel_recording) recording = reel_recording_parse("case", data, size, &readings[i], &error);
        g_assert_true(!recording != !error);
        if (recording)
            check_samples(recording->samples);
        for (size_t j = 0; recording && j < G_N_ELEMENTS(framings); j++) {
            g_autoptr(GArray) framed = reel_recording_frame(recording, &framings[j], (reel_pos){0}, NULL);
            if (framed)
                check_samples(framed);
        }
    }
    return 0;
}
