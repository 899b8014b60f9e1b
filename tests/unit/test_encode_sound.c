// Narration: its length, its timing against the pictures, and what is refused.
#include <libavutil/intreadwrite.h>

#include "encode_film.h"

/// 1.5 s of 16-bit WAV: silence, and from 1 s a tone.
static const char *write_wav(const char *name, int rate, int channels)
{
    enum { HEAD = 44 };
    const int samples = rate * 3 / 2, size = HEAD + samples * channels * 2;
    g_autofree char *bytes = g_malloc0(size);
    g_strlcpy(bytes, "RIFF....WAVEfmt ", size);
    AV_WL32(bytes + 4, size - 8);
    AV_WL32(bytes + 16, 16);
    AV_WL16(bytes + 20, 1);
    AV_WL16(bytes + 22, (uint16_t)channels);
    AV_WL32(bytes + 24, rate);
    AV_WL32(bytes + 28, rate * channels * 2);
    AV_WL16(bytes + 32, (uint16_t)(channels * 2));
    AV_WL16(bytes + 34, 16);
    g_strlcpy(bytes + 36, "data", 5);
    AV_WL32(bytes + 40, size - HEAD);
    for (int i = rate * channels; i < samples * channels; i++) {
        const int sample = i / channels;
        AV_WL16(bytes + HEAD + 2 * i, (int16_t)(12000 * sin(2 * G_PI * 1000 * sample / rate)));
    }
    g_assert_true(g_file_set_contents(scratch(name), bytes, size, NULL));
    return scratch(name);
}

typedef struct tone {
    double start, stop, track_end;
} tone;

/// Times count from the first picture.
static tone find_tone(const char *path)
{
    g_auto(playback) pictures = play(path);
    g_auto(playback) sound = play_stream(path, AVMEDIA_TYPE_AUDIO);
    tone found = {.start = INFINITY};
    for (int k = 0; k < (int)sound.frames->len; k++) {
        const AVFrame *frame = frame_of(&sound, k);
        const int step = av_sample_fmt_is_planar(frame->format) ? 1 : frame->ch_layout.nb_channels;
        for (int i = 0; i < frame->nb_samples; i++) {
            const double level = frame->format == AV_SAMPLE_FMT_S16
                                     ? ((int16_t *)frame->data[0])[i * step] / 32768.0
                                     : ((float *)frame->data[0])[i * step];
            found.track_end = time_of(&sound, k) + (double)i / frame->sample_rate - time_of(&pictures, 0);
            if (fabs(level) > 0.15) {
                found.start = MIN(found.start, found.track_end);
                found.stop = found.track_end;
            }
        }
    }
    return found;
}

static void test_in_sync_and_cut_or_padded(void)
{
    const char *const names[] = {"a.mp4", "a.webm", "a.mov"};
    const struct {
        int rate, channels, frames;
        double offset, start, stop;
    } cases[] = {{44100, 1, 100, 0, 1, 1.5}, {48000, 2, 30, 0.7, 0.3, 0.6}, {8000, 6, 50, 0.75, 0.25, 0.75}};
    for (int i = 0; i < 9; i++) {
        reel_encoding encoding = plan(names[i % 3], 32, 32, cases[i / 3].frames);
        encoding.audio = write_wav("pipe:0 %d.wav", cases[i / 3].rate, cases[i / 3].channels);
        encoding.audio_offset = cases[i / 3].offset;
        encode(&encoding, ball_on_white);
        const tone found = find_tone(encoding.path);
        g_assert_cmpfloat_with_epsilon(found.start, cases[i / 3].start, 0.008);
        g_assert_cmpfloat_with_epsilon(found.stop, cases[i / 3].stop, 0.008);
        g_assert_cmpfloat_with_epsilon(found.track_end, encoding.frame_count / encoding.fps, 0.025);
    }
}

static void test_duration(void)
{
    double seconds = 0;
    reel_encoding encoding = plan("a.webm", 32, 32, 50);
    encoding.audio = write_wav("a.wav", 22050, 2);
    g_assert_true(reel_audio_duration(encoding.audio, &seconds, NULL));
    g_assert_cmpfloat_with_epsilon(seconds, 1.5, 1e-6);
    encode(&encoding, ball_on_white);
    g_assert_true(reel_audio_duration(encoding.path, &seconds, NULL));
    g_assert_cmpfloat_with_epsilon(seconds, 1, 0.01);
}

static void assert_refused(const char *path, const char *cause)
{
    g_autoptr(GError) error = NULL;
    double seconds = 0;
    g_assert_false(reel_audio_duration(path, &seconds, &error));
    g_assert_cmpint(error->code, ==, REEL_BAD_INPUT);
    g_assert_true(g_str_has_prefix(error->message, path));
    g_assert_nonnull(strstr(error->message, cause));

    reel_encoding encoding = plan("refused.mp4", 32, 32, 1);
    encoding.audio = path;
    g_assert_null(reel_encoder_open(format_named("mp4"), &encoding, NULL));
}

static void test_only_the_named_file_is_read(void)
{
    const char *wav = write_wav("a.wav", 8000, 1);
    const char *const lists[][2] = {
        {"list.wav", "ffconcat version 1.0\nfile a.wav\n"},
        {"list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:1.5,\na.wav\n#EXT-X-ENDLIST\n"},
        {"empty.wav", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_assert_true(g_file_set_contents(scratch(lists[i][0]), lists[i][1], -1, NULL));
        assert_refused(scratch(lists[i][0]), "cannot read the audio");
    }
    g_autofree char *url = g_strconcat("concat:", wav, "|", wav, NULL);
    assert_refused(url, "No such file");
    g_assert_cmpint(mkfifo(scratch("pipe.wav"), 0600), ==, 0);
    assert_refused(scratch("pipe.wav"), "not a regular file");

    const reel_encoding silent = plan("silent.mp4", 32, 32, 2);
    encode(&silent, ball_on_white);
    assert_refused(silent.path, "it has no sound");
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    g_test_add_func("/sound/in-sync-and-cut-or-padded", test_in_sync_and_cut_or_padded);
    g_test_add_func("/sound/duration", test_duration);
    g_test_add_func("/sound/only-the-named-file-is-read", test_only_the_named_file_is_read);
    return g_test_run();
}
