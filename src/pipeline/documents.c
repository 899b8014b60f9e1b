// The outputs that are made from pictures: vector stills and subtitles.
#include <string.h>

#include "pipeline/outputs.h"
#include "render/vector.h"

static const double shortest_live_cue = 0.5;

static bool write_vector(const reel_clip *clip, const reel_frames *frames, const reel_options *options,
                         reel_vector_format format, GString *bytes, GError **error)
{
    g_autoptr(reel_film) film = reel_film_new(clip, frames->size, REEL_FILM_VECTOR, options);
    const reel_picture *picture = reel_film_picture(film, reel_frame_time(frames, 0), error);
    return picture &&
           reel_vector_write(picture, format, frames->size.width, frames->size.height, bytes, error);
}

static bool write_svg(const reel_clip *clip, const reel_frames *frames, const reel_options *options,
                      GString *bytes, GError **error)
{
    return write_vector(clip, frames, options, REEL_SVG, bytes, error);
}

static bool write_pdf(const reel_clip *clip, const reel_frames *frames, const reel_options *options,
                      GString *bytes, GError **error)
{
    return write_vector(clip, frames, options, REEL_PDF, bytes, error);
}

typedef struct subtitles {
    GString *bytes;
    bool is_vtt;
    int count;
} subtitles;

static void append_time(const subtitles *s, double time)
{
    const int ms = (int)round(time * 1000);
    g_string_append_printf(s->bytes, "%02d:%02d:%02d%c%03d", ms / 3600000, ms / 60000 % 60, ms / 1000 % 60,
                           s->is_vtt ? '.' : ',', ms % 1000);
}

// SRT has no escapes, so an unseen word joiner breaks up whatever a player would take for markup.
static void append_words(const subtitles *s, const char *line)
{
    for (const char *at = line; *at; at++) {
        if (s->is_vtt && strchr("<>&", *at)) {
            g_string_append(s->bytes, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
            continue;
        }
        g_string_append_c(s->bytes, *at);
        const bool opens_markup =
            (*at == '<' && (g_ascii_isalpha(at[1]) || at[1] == '/')) || (*at == '{' && at[1] == '\\') ||
            (*at == '\\' && at[1] && strchr("Nnh", at[1])) || g_str_has_prefix(at, "-->");
        if (opens_markup && !s->is_vtt)
            g_string_append_unichar(s->bytes, 0x2060);
    }
    g_string_append_c(s->bytes, '\n');
}

static void append_cue(subtitles *s, const char *text, double start, double end)
{
    if (!*text)
        return;
    g_string_append_printf(s->bytes, "%d\n", ++s->count);
    append_time(s, start);
    g_string_append(s->bytes, " --> ");
    append_time(s, end);
    g_string_append_c(s->bytes, '\n');
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", 0);
    for (size_t i = 0; lines[i]; i++) {
        // An empty line would end the cue, and panels repeat each other.
        if (*g_strstrip(lines[i]) && (i == 0 || strcmp(lines[i], lines[i - 1]) != 0))
            append_words(s, lines[i]);
    }
    g_string_append_c(s->bytes, '\n');
}

static bool differs_only_in_numbers(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "0123456789.+-");
        b += strspn(b, "0123456789.+-");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

static bool write_subtitles(const reel_clip *clip, const reel_frames *frames, const reel_options *options,
                            subtitles s, GError **error)
{
    g_autoptr(reel_film) film = reel_film_new(clip, frames->size, REEL_FILM_SURVEY, options);
    g_autoptr(GString) shown = g_string_new(NULL);
    double since = 0;
    for (int index = 0; index < frames->count; index++) {
        const reel_picture *picture = reel_film_picture(film, reel_frame_time(frames, index), error);
        if (!picture || !reel_proceed(options, 0, 0, error))
            return false;
        const double time = index / frames->fps;
        const char *text = picture->captions->str;
        // A live value would otherwise make a cue of every frame.
        if (strcmp(text, shown->str) == 0 || (*shown->str && time - since < shortest_live_cue - 1e-6 &&
                                              differs_only_in_numbers(text, shown->str)))
            continue;
        append_cue(&s, shown->str, since, time);
        g_string_assign(shown, text);
        since = time;
    }
    append_cue(&s, shown->str, since, frames->count / frames->fps);
    if (s.count == 0)
        reel_note(options, "the clip shows no caption, so its subtitles are empty");
    return true;
}

static bool write_srt(const reel_clip *clip, const reel_frames *frames, const reel_options *options,
                      GString *bytes, GError **error)
{
    return write_subtitles(clip, frames, options, (subtitles){bytes}, error);
}

static bool write_vtt(const reel_clip *clip, const reel_frames *frames, const reel_options *options,
                      GString *bytes, GError **error)
{
    return write_subtitles(clip, frames, options, (subtitles){g_string_append(bytes, "WEBVTT\n\n"), true},
                           error);
}

const reel_document_format reel_document_formats[] = {
    {"svg", true, write_svg},
    {"pdf", true, write_pdf},
    {"srt", false, write_srt},
    {"vtt", false, write_vtt},
    {0},
};
