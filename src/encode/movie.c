#include "encode/movie.h"

#include <math.h>

#include "encode/sound.h"
#include "encode/video.h"

enum { VIDEO_STREAM, SOUND_STREAM, SOUND_BITS_PER_CHANNEL = 80000, PCM_FRAME_SAMPLES = 1024 };

typedef struct reel_movie {
    const reel_encoding *encoding;
    AVFormatContext *muxer;
    reel_video *video;
    AVRational frame_time;
    reel_sound *sound; ///< NULL for a silent movie.
    AVCodecContext *sound_codec;
    int64_t samples_written, sample_count;
} reel_movie;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_movie, reel_movie_free)

static bool mux(reel_movie *movie, AVPacket *packet, int stream, AVRational time_base, GError **error)
{
    packet->stream_index = stream;
    av_packet_rescale_ts(packet, time_base, movie->muxer->streams[stream]->time_base);
    return reel_libav_ok(av_interleaved_write_frame(movie->muxer, packet), movie->encoding->path, "write",
                         error);
}

static bool take_sound_packet(void *context, AVPacket *packet, GError **error)
{
    reel_movie *movie = context;
    return mux(movie, packet, SOUND_STREAM, movie->sound_codec->time_base, error);
}

static bool encode_sound(reel_movie *movie, const AVFrame *frame, GError **error)
{
    return reel_libav_encode(movie->sound_codec, frame, take_sound_packet, movie, movie->encoding->path,
                             error);
}

static bool write_sound_until(reel_movie *movie, int64_t sample, GError **error)
{
    const int frame_size =
        movie->sound_codec->frame_size ? movie->sound_codec->frame_size : PCM_FRAME_SAMPLES;
    while (movie->samples_written < MIN(sample, movie->sample_count)) {
        const int count = (int)MIN(frame_size, movie->sample_count - movie->samples_written);
        g_autoptr(AVFrame) frame = reel_sound_read(movie->sound, count, error);
        if (!frame)
            return false;
        frame->pts = movie->samples_written;
        movie->samples_written += count;
        if (!encode_sound(movie, frame, error))
            return false;
    }
    return true;
}

// Sound keeps pace with the pictures, so that the muxer has little to hold back.
static bool take_video_packet(void *context, AVPacket *packet, GError **error)
{
    reel_movie *movie = context;
    if (movie->sound) {
        const int64_t sample =
            av_rescale_q(packet->pts + 1, movie->frame_time, movie->sound_codec->time_base);
        if (!write_sound_until(movie, sample, error))
            return false;
    }
    packet->duration = 1;
    return mux(movie, packet, VIDEO_STREAM, movie->frame_time, error);
}

static bool add_stream(reel_movie *movie, const AVCodecContext *codec, GError **error)
{
    AVStream *stream = reel_allocated(avformat_new_stream(movie->muxer, NULL));
    stream->time_base = codec->time_base;
    stream->avg_frame_rate = codec->framerate;
    stream->sample_aspect_ratio = codec->sample_aspect_ratio;
    return reel_libav_ok(avcodec_parameters_from_context(stream->codecpar, codec), movie->encoding->path,
                         "start the encoder", error);
}

static bool add_sound(reel_movie *movie, const reel_recipe *recipe, GError **error)
{
    const reel_encoding *encoding = movie->encoding;
    movie->sound = reel_sound_open(encoding->audio, recipe->samples, encoding->audio_offset, error);
    if (!movie->sound)
        return false;
    AVCodecContext *codec = reel_allocated(avcodec_alloc_context3(reel_find_encoder(recipe->sound)));
    movie->sound_codec = codec;
    av_channel_layout_default(&codec->ch_layout, reel_sound_channels(movie->sound));
    codec->sample_fmt = recipe->samples;
    codec->sample_rate = REEL_SAMPLE_RATE;
    codec->time_base = (AVRational){1, REEL_SAMPLE_RATE};
    codec->bit_rate = SOUND_BITS_PER_CHANNEL * codec->ch_layout.nb_channels * 6 / (6 + encoding->coarseness);
    codec->flags |= AV_CODEC_FLAG_BITEXACT | AV_CODEC_FLAG_GLOBAL_HEADER;
    movie->sample_count = av_rescale_q(encoding->frame_count, movie->frame_time, codec->time_base);
    return reel_libav_ok(avcodec_open2(codec, NULL, NULL), encoding->path, "start the sound encoder",
                         error) &&
           add_stream(movie, codec, error);
}

static void add_title_and_chapters(AVFormatContext *muxer, const reel_encoding *encoding)
{
    av_dict_set(&muxer->metadata, "title", encoding->title, 0);
    if (encoding->chapter_count == 0)
        return;
    muxer->chapters = reel_allocated(av_calloc(encoding->chapter_count, sizeof(AVChapter *)));
    for (size_t i = 0; i < encoding->chapter_count; i++) {
        AVChapter *chapter = reel_allocated(av_mallocz(sizeof *chapter));
        chapter->id = (int64_t)i + 1;
        chapter->time_base = (AVRational){1, 1000};
        chapter->start = llround(encoding->chapters[i].start * 1000);
        chapter->end = llround(encoding->chapters[i].end * 1000);
        av_dict_set(&chapter->metadata, "title", encoding->chapters[i].title, 0);
        muxer->chapters[muxer->nb_chapters++] = chapter;
    }
}

void *reel_movie_open(const reel_format *format, const reel_encoding *encoding, reel_outfile *file,
                      GError **error)
{
    const reel_recipe *recipe = format->methods->recipe;
    g_autoptr(reel_movie) movie = g_new0(reel_movie, 1);
    movie->encoding = encoding;
    // Without the prefix, a name with a colon in it would be read as a URL.
    g_autofree char *url = g_strconcat("file:", reel_outfile_draft(file), NULL);
    if (!reel_libav_ok(avformat_alloc_output_context2(&movie->muxer, NULL, recipe->muxer, url),
                       encoding->path, "write", error))
        return NULL;
    movie->muxer->flags |= AVFMT_FLAG_BITEXACT;
    add_title_and_chapters(movie->muxer, encoding);

    movie->video = reel_video_open(recipe, encoding, movie->muxer, take_video_packet, movie, error);
    if (!movie->video || !add_stream(movie, reel_video_codec(movie->video), error))
        return NULL;
    movie->frame_time = reel_video_codec(movie->video)->time_base;
    if (encoding->audio && !add_sound(movie, recipe, error))
        return NULL;

    int result = avio_open(&movie->muxer->pb, url, AVIO_FLAG_WRITE);
    if (result >= 0)
        result = avformat_write_header(movie->muxer, NULL);
    return reel_libav_ok(result, encoding->path, "write", error) ? g_steal_pointer(&movie) : NULL;
}

bool reel_movie_write(void *state, const reel_raster *frame, GError **error)
{
    const reel_movie *movie = state;
    return reel_video_write(movie->video, frame, error);
}

bool reel_movie_finish(void *state, GError **error)
{
    reel_movie *movie = state;
    if (!reel_video_finish(movie->video, error))
        return false;
    if (movie->sound && !(write_sound_until(movie, INT64_MAX, error) && encode_sound(movie, NULL, error)))
        return false;
    int result = av_write_trailer(movie->muxer);
    if (result >= 0)
        result = avio_closep(&movie->muxer->pb);
    return reel_libav_ok(result, movie->encoding->path, "write", error);
}

void reel_movie_free(void *state)
{
    reel_movie *movie = state;
    reel_video_free(movie->video);
    reel_sound_free(movie->sound);
    avcodec_free_context(&movie->sound_codec);
    if (movie->muxer)
        avio_closep(&movie->muxer->pb);
    avformat_free_context(movie->muxer);
    g_free(movie);
}
