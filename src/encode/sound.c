#include "encode/sound.h"

#include <libavutil/audio_fifo.h>
#include <libswresample/swresample.h>
#include <math.h>

#include "core/infile.h"

// Containers that hold their own sound. Playlists and lists of other files are not among them.
static const char containers[] = "wav,w64,aiff,caf,flac,mp3,aac,ogg,mov,matroska";

struct reel_sound {
    const char *path;
    AVIOContext *input;
    AVFormatContext *demuxer;
    int stream;
    AVCodecContext *decoder;
    SwrContext *resampler;
    enum AVSampleFormat format;
    int channels;
    AVAudioFifo *ready;
    int64_t to_skip;
    bool ended;
};

static bool fail_to_read(const char *path, const char *cause, GError **error)
{
    return reel_fail(error, REEL_BAD_INPUT,
                     "%s: cannot read the audio: %s; use a WAV, FLAC, MP3, M4A, AAC or Ogg file", path,
                     cause);
}

static int refuse_to_open(G_GNUC_UNUSED AVFormatContext *demuxer, G_GNUC_UNUSED AVIOContext **input,
                          G_GNUC_UNUSED const char *url, G_GNUC_UNUSED int flags,
                          G_GNUC_UNUSED AVDictionary **options)
{
    return AVERROR(EPERM);
}

static int open_demuxer(reel_sound *sound)
{
    g_autofree char *url = g_strconcat("file:", sound->path, NULL);
    int result = avio_open(&sound->input, url, AVIO_FLAG_READ);
    if (result < 0)
        return result;
    sound->demuxer = reel_allocated(avformat_alloc_context());
    sound->demuxer->pb = sound->input;
    sound->demuxer->io_open = refuse_to_open;
    sound->demuxer->format_whitelist = reel_allocated(av_strdup(containers));
    sound->demuxer->protocol_whitelist = reel_allocated(av_strdup("none"));
    result = avformat_open_input(&sound->demuxer, url, NULL, NULL);
    if (result == AVERROR(EINVAL)) // A container that is not on the list.
        return AVERROR_INVALIDDATA;
    return result < 0 ? result : avformat_find_stream_info(sound->demuxer, NULL);
}

static int open_decoder(reel_sound *sound)
{
    const AVCodec *codec = NULL;
    sound->stream = av_find_best_stream(sound->demuxer, AVMEDIA_TYPE_AUDIO, -1, -1, &codec, 0);
    if (sound->stream < 0)
        return sound->stream;
    const AVStream *stream = sound->demuxer->streams[sound->stream];
    sound->decoder = reel_allocated(avcodec_alloc_context3(codec));
    sound->decoder->pkt_timebase = stream->time_base;
    const int result = avcodec_parameters_to_context(sound->decoder, stream->codecpar);
    return result < 0 ? result : avcodec_open2(sound->decoder, codec, NULL);
}

reel_sound *reel_sound_open(const char *path, enum AVSampleFormat format, double offset, GError **error)
{
    if (reel_is_special_file(path) || g_file_test(path, G_FILE_TEST_IS_DIR)) {
        fail_to_read(path, "it is not a regular file", error);
        return NULL;
    }
    reel_libav_silence();
    g_autoptr(reel_sound) sound = g_new(reel_sound, 1);
    *sound = (reel_sound){.path = path, .format = format, .to_skip = llround(offset * REEL_SAMPLE_RATE)};
    int result = open_demuxer(sound);
    if (result >= 0)
        result = open_decoder(sound);
    if (result < 0) {
        fail_to_read(sound->path, result == AVERROR_STREAM_NOT_FOUND ? "it has no sound" : av_err2str(result),
                     error);
        return NULL;
    }
    sound->channels = sound->decoder->ch_layout.nb_channels == 1 ? 1 : 2;
    sound->resampler = reel_allocated(swr_alloc());
    sound->ready = reel_allocated(av_audio_fifo_alloc(format, sound->channels, 1));
    return g_steal_pointer(&sound);
}

void reel_sound_free(reel_sound *sound)
{
    if (!sound)
        return;
    if (sound->ready)
        av_audio_fifo_free(sound->ready);
    swr_free(&sound->resampler);
    avcodec_free_context(&sound->decoder);
    avformat_close_input(&sound->demuxer);
    avio_closep(&sound->input);
    g_free(sound);
}

int reel_sound_channels(const reel_sound *sound)
{
    return sound->channels;
}

static AVFrame *new_frame(const reel_sound *sound)
{
    AVFrame *frame = reel_allocated(av_frame_alloc());
    frame->format = sound->format;
    frame->sample_rate = REEL_SAMPLE_RATE;
    av_channel_layout_default(&frame->ch_layout, sound->channels);
    return frame;
}

static int decode(reel_sound *sound, AVFrame *frame)
{
    int result = 0;
    while ((result = avcodec_receive_frame(sound->decoder, frame)) == AVERROR(EAGAIN)) {
        g_autoptr(AVPacket) packet = reel_allocated(av_packet_alloc());
        result = av_read_frame(sound->demuxer, packet);
        if (result == AVERROR_EOF)
            result = avcodec_send_packet(sound->decoder, NULL);
        else if (result >= 0 && packet->stream_index == sound->stream)
            result = avcodec_send_packet(sound->decoder, packet);
        // Players pass over a damaged packet, or a tag at the end of an MP3.
        if (result < 0 && !(result == AVERROR_INVALIDDATA && packet->size > 0))
            break;
    }
    if (result >= 0 && frame->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC)
        av_channel_layout_default(&frame->ch_layout, frame->ch_layout.nb_channels);
    return result;
}

/// With NULL, takes what the resampler still holds.
static int resample(reel_sound *sound, const AVFrame *decoded)
{
    if (!decoded && !swr_is_initialized(sound->resampler))
        return 0;
    g_autoptr(AVFrame) converted = new_frame(sound);
    int result = swr_convert_frame(sound->resampler, converted, decoded);
    if (result == AVERROR_INPUT_CHANGED) {
        swr_close(sound->resampler);
        result = swr_convert_frame(sound->resampler, converted, decoded);
    }
    if (result < 0 || converted->nb_samples == 0)
        return result;
    return av_audio_fifo_write(sound->ready, (void **)converted->data, converted->nb_samples);
}

static bool fill(reel_sound *sound, int count, GError **error)
{
    while (!sound->ended && av_audio_fifo_size(sound->ready) < count) {
        g_autoptr(AVFrame) decoded = reel_allocated(av_frame_alloc());
        int result = decode(sound, decoded);
        sound->ended = result == AVERROR_EOF;
        if (result >= 0 || sound->ended)
            result = resample(sound, sound->ended ? NULL : decoded);
        if (result < 0)
            return fail_to_read(sound->path, av_err2str(result), error);
        const int skipped = (int)CLAMP(sound->to_skip, 0, av_audio_fifo_size(sound->ready));
        av_audio_fifo_drain(sound->ready, skipped);
        sound->to_skip -= skipped;
    }
    return true;
}

AVFrame *reel_sound_read(reel_sound *sound, int count, GError **error)
{
    if (!fill(sound, count, error))
        return NULL;
    g_autoptr(AVFrame) frame = new_frame(sound);
    frame->nb_samples = count;
    if (!reel_libav_ok(av_frame_get_buffer(frame, 0), sound->path, "read the audio", error))
        return NULL;
    av_samples_set_silence(frame->data, 0, count, sound->channels, sound->format);
    av_audio_fifo_read(sound->ready, (void **)frame->data, count);
    return g_steal_pointer(&frame);
}

// Headers often only estimate the length, so the samples are counted.
bool reel_audio_duration(const char *path, double *seconds, GError **error)
{
    g_autoptr(reel_sound) sound = reel_sound_open(path, AV_SAMPLE_FMT_FLTP, 0, error);
    if (!sound)
        return false;
    g_autoptr(AVFrame) frame = reel_allocated(av_frame_alloc());
    int result = 0;
    *seconds = 0;
    while ((result = decode(sound, frame)) >= 0)
        *seconds += (double)frame->nb_samples / frame->sample_rate;
    if (result != AVERROR_EOF)
        return fail_to_read(sound->path, av_err2str(result), error);
    return *seconds > 0 || fail_to_read(sound->path, "it has no sound", error);
}
