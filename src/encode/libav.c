#include "encode/libav.h"

#include <pthread.h>

const AVCodec *reel_find_encoder(const char *const *names)
{
    const AVCodec *found = NULL;
    for (; !found && *names; names++)
        found = avcodec_find_encoder_by_name(*names);
    return found;
}

static bool fail_missing(const char *part, const char *name, GError **error)
{
    return reel_fail(error, REEL_FAILED,
                     "this FFmpeg lacks the %s %s; install a build that has it, or choose another format",
                     part, name);
}

static bool has_encoder(const char *const *names, GError **error)
{
    g_autofree char *listed = g_strjoinv(" or ", (char **)names);
    return reel_find_encoder(names) || fail_missing("encoder", listed, error);
}

bool reel_recipe_check(const reel_recipe *recipe, bool with_sound, GError **error)
{
    reel_libav_silence();
    if (recipe->muxer && !av_guess_format(recipe->muxer, NULL, NULL))
        return fail_missing("muxer", recipe->muxer, error);
    return has_encoder(recipe->video, error) && (!with_sound || has_encoder(recipe->sound, error));
}

static void set_quiet(void)
{
    av_log_set_level(AV_LOG_QUIET);
}

void reel_libav_silence(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, set_quiet);
}

bool reel_libav_ok(int result, const char *path, const char *action, GError **error)
{
    return result >= 0 ||
           reel_fail(error, REEL_FAILED, "%s: cannot %s: %s", path, action, av_err2str(result));
}

void *reel_allocated(void *memory)
{
    if (!memory)
        g_error("out of memory");
    return memory;
}

bool reel_libav_encode(AVCodecContext *codec, const AVFrame *frame, reel_packet_sink *sink, void *context,
                       const char *path, GError **error)
{
    g_autoptr(AVPacket) packet = reel_allocated(av_packet_alloc());
    int result = avcodec_send_frame(codec, frame);
    while (result >= 0) {
        result = avcodec_receive_packet(codec, packet);
        if (result == AVERROR(EAGAIN) || result == AVERROR_EOF)
            return true;
        if (result >= 0 && !sink(context, packet, error))
            return false;
    }
    return reel_libav_ok(result, path, "encode", error);
}

void reel_frame_free(void *frame)
{
    av_frame_free(&(AVFrame *){frame});
}

void reel_packet_free(void *packet)
{
    av_packet_free(&(AVPacket *){packet});
}
