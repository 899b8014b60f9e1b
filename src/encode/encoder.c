#include <locale.h>

#include "encode/format.h"
#include "encode/libav.h"

const reel_format *const reel_formats[] = {
    &reel_format_mp4,
    &reel_format_gif,
    &reel_format_webm,
    &reel_format_mov,
    &reel_format_webp,
    &reel_format_apng,
    &reel_format_png,
    &reel_format_png_folder,
    NULL, // The end.
};

struct reel_encoder {
    const reel_format_methods *methods;
    reel_encoding encoding;
    reel_outfile *file;
    void *state;
};

// x264 reads its options, and Matroska writes its duration, with the thread's decimal mark.
typedef locale_t callers_locale;

static callers_locale use_c_locale(void)
{
    return uselocale(reel_allocated(newlocale(LC_ALL_MASK, "C", NULL)));
}

static void restore_locale(callers_locale locale)
{
    freelocale(uselocale(locale));
}

G_DEFINE_AUTO_CLEANUP_FREE_FUNC(callers_locale, restore_locale, NULL)

bool reel_format_check(const reel_format *format, bool with_sound, GError **error)
{
    const reel_recipe *recipe = format->methods->recipe;
    return !recipe || reel_recipe_check(recipe, with_sound && format->sound, error);
}

reel_encoder *reel_encoder_open(const reel_format *format, const reel_encoding *encoding, GError **error)
{
    if (!reel_format_check(format, encoding->audio != NULL, error))
        return NULL;
    G_GNUC_UNUSED g_auto(callers_locale) locale = use_c_locale();
    reel_encoder *encoder = g_new0(reel_encoder, 1);
    encoder->methods = format->methods;
    encoder->encoding = *encoding;
    if (!format->sound)
        encoder->encoding.audio = NULL;

    g_autofree char *path =
        format->methods->unpack ? g_build_filename(encoding->path, "frames", NULL) : g_strdup(encoding->path);
    encoder->file = reel_outfile_open(path, error);
    if (encoder->file)
        encoder->state = format->methods->open(format, &encoder->encoding, encoder->file, error);
    if (encoder->state)
        return encoder;
    reel_encoder_free(encoder);
    return NULL;
}

void reel_encoder_free(reel_encoder *encoder)
{
    if (!encoder)
        return;
    if (encoder->state)
        encoder->methods->free(encoder->state);
    reel_outfile_free(encoder->file);
    g_free(encoder);
}

void reel_encoder_sample(reel_encoder *encoder, const reel_raster *frame)
{
    if (encoder->methods->sample)
        encoder->methods->sample(encoder->state, frame);
}

bool reel_encoder_write(reel_encoder *encoder, const reel_raster *frame, GError **error)
{
    return encoder->methods->write(encoder->state, frame, error);
}

bool reel_encoder_finish(reel_encoder *encoder, int64_t *size, GError **error)
{
    G_GNUC_UNUSED g_auto(callers_locale) locale = use_c_locale();
    if (!encoder->methods->finish(encoder->state, error))
        return false;
    *size = reel_outfile_size(encoder->file);
    return true;
}

const char *reel_encoder_draft(const reel_encoder *encoder)
{
    return reel_outfile_draft(encoder->file);
}

bool reel_encoder_commit(reel_encoder *encoder, GError **error)
{
    if (encoder->methods->unpack)
        return encoder->methods->unpack(encoder->state, error);
    return reel_outfile_commit(encoder->file, error);
}
