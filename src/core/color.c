#include "core/color.h"

#include <pango/pango.h>
#include <string.h>

#include "core/vec.h"

enum { CHANNELS = 4, LONGEST_NAME = 24 };

typedef struct span {
    const char *start, *end;
} span;

// Splits at the separator wherever it is outside parentheses. Gives CHANNELS + 1 if there are too many
// pieces.
static size_t split(span whole, const char *separators, span pieces[CHANNELS + 1])
{
    size_t count = 0;
    int depth = 0;
    const char *start = whole.start;
    for (const char *at = whole.start; at <= whole.end && count <= CHANNELS; at++) {
        if (at < whole.end && (depth > 0 || !strchr(separators, *at))) {
            depth += (*at == '(') - (*at == ')');
            continue;
        }
        if (at > start || *separators == ',')
            pieces[count++] = (span){start, at};
        start = at + 1;
    }
    return count;
}

static size_t split_channels(span inside, span pieces[CHANNELS + 1])
{
    const size_t by_commas = split(inside, ",", pieces);
    if (by_commas > 1)
        return by_commas;
    span halves[CHANNELS + 1];
    const size_t half_count = split(inside, "/", halves);
    if (half_count == 0 || half_count > 2 || split(halves[0], " \t\n", pieces) != 3)
        return 0;
    if (half_count == 2)
        pieces[3] = halves[1];
    return 2 + half_count;
}

static bool compile_channel(reel_compiler *compiler, char *text, size_t channel, reel_pos pos,
                            reel_paint *paint)
{
    const bool is_hue = paint->hsl && channel == 0;
    // Only a plain number takes an angle's unit: a name such as `$turn` may end the same way.
    const bool is_angle = is_hue && !strpbrk(text, "$*/(") && strpbrk(text, "0123456789");
    const struct {
        const char *suffix, *factor;
        bool applies;
    } units[] = {
        {"%",
         channel == 3 ? "1 / 100"
         : paint->hsl ? "1"
                      : "255 / 100",
         !is_hue},
        {"deg", "1", is_angle},
        {"turn", "360", is_angle},
        {"grad", "0.9", is_angle},
        {"rad", "180 / pi", is_angle},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (units[i].applies && g_str_has_suffix(text, units[i].suffix)) {
            text[strlen(text) - strlen(units[i].suffix)] = '\0';
            g_autofree char *scaled = g_strdup_printf("(%s) * %s", text, units[i].factor);
            return reel_formula_compile(compiler, scaled, pos, &paint->channels[channel]);
        }
    }
    return reel_formula_compile(compiler, text, pos, &paint->channels[channel]);
}

static bool compile_function(reel_compiler *compiler, const char *text, reel_pos pos, reel_paint *paint)
{
    span pieces[CHANNELS + 1];
    const span inside = {strchr(text, '(') + 1, text + strlen(text) - 1};
    const size_t count = *inside.end == ')' ? split_channels(inside, pieces) : 0;
    if (count < 3 || count > CHANNELS)
        return reel_fail_at(compiler->error, pos,
                            "'%.60s' needs three channels and an optional alpha; write it like "
                            "rgb(255, 102, 153) or hsl(340 100%% 70%% / 0.5)",
                            text);
    const uint64_t place = compiler->place;
    bool compiled = true;
    for (size_t i = 0; compiled && i < count; i++) {
        g_autofree char *piece = g_strndup(pieces[i].start, (size_t)(pieces[i].end - pieces[i].start));
        reel_pos piece_pos = pos;
        piece_pos.column += pos.column ? (int)g_utf8_strlen(text, pieces[i].start - text) : 0;
        compiler->place = place + i;
        compiled = compile_channel(compiler, g_strchomp(piece), i, piece_pos, paint);
    }
    compiler->place = place;
    return compiled;
}

// Pango also takes X11's numbered and spaced names, and wider hex, which CSS does not.
static bool is_css_spelling(const char *text)
{
    const size_t length = strlen(text);
    if (*text == '#')
        return length == 4 || length == 5 || length == 7 || length == 9;
    return length > 0 && strspn(text, "abcdefghijklmnopqrstuvwxyz") == length;
}

static bool is_color_name(const char *text)
{
    return is_css_spelling(text) && pango_color_parse_with_alpha(&(PangoColor){0}, &(guint16){0}, text);
}

// Pango does not list its names, so each spelling that is one slip away is tried on it.
static char *near_name(const char *typed)
{
    const int length = (int)strnlen(typed, LONGEST_NAME);
    for (int at = 0; length < LONGEST_NAME && at <= length; at++) {
        const char *rest = typed + at, *later = rest + (at < length), *after_pair = later + (*later != '\0');
        for (const char *letter = "#" G_CSET_a_2_z; *letter; letter++) {
            char guesses[4][LONGEST_NAME + 2];
            g_snprintf(guesses[0], sizeof *guesses, "%.*s%.1s%.1s%s", at, typed, later, rest, after_pair);
            g_snprintf(guesses[1], sizeof *guesses, "%.*s%s", at, typed, later);
            g_snprintf(guesses[2], sizeof *guesses, "%.*s%c%s", at, typed, *letter, rest);
            g_snprintf(guesses[3], sizeof *guesses, "%.*s%c%s", at, typed, *letter, later);
            for (size_t i = *letter == '#' ? 0 : 2; i < G_N_ELEMENTS(guesses); i++) {
                if (is_color_name(guesses[i]) && (*guesses[i] != '#' || i == 2))
                    return g_strdup(guesses[i]);
            }
        }
    }
    return NULL;
}

static bool fail_unknown(const char *text, const char *lower, reel_pos pos, GError **error)
{
    g_autofree char *near = near_name(lower);
    if (near)
        return reel_fail_at(error, pos, "'%.60s' is not a colour; did you mean '%s'?", text, near);
    return reel_fail_at(error, pos,
                        "'%.60s' is not a colour; use a CSS name such as teal, \"#ff6699\", rgb() or hsl()",
                        text);
}

bool reel_paint_compile(reel_compiler *compiler, const char *text, reel_pos pos, reel_paint *paint)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    g_autofree char *lower = g_ascii_strdown(trimmed, -1);
    *paint = (reel_paint){.given = true, .channels[3].constant = 1};
    paint->hsl = g_str_has_prefix(lower, "hsl(") || g_str_has_prefix(lower, "hsla(");
    if (paint->hsl || g_str_has_prefix(lower, "rgb(") || g_str_has_prefix(lower, "rgba("))
        return compile_function(compiler, trimmed, pos, paint);

    PangoColor color = {0};
    guint16 alpha = 0;
    const bool is_clear = strcmp(lower, "transparent") == 0 || strcmp(lower, "none") == 0;
    if (!is_clear && !(is_css_spelling(lower) && pango_color_parse_with_alpha(&color, &alpha, lower)))
        return fail_unknown(text, lower, pos, compiler->error);
    paint->channels[0].constant = color.red >> 8;
    paint->channels[1].constant = color.green >> 8;
    paint->channels[2].constant = color.blue >> 8;
    paint->channels[3].constant = alpha / 65535.0;
    return true;
}

// Each channel is a trapezium wave of the hue; `phase` is its offset in twelfths of a turn.
static double hsl_channel(const double hsl[3], double phase)
{
    const double lightness = reel_clamp(hsl[2] / 100, 0, 1);
    const double swing = reel_clamp(hsl[1] / 100, 0, 1) * fmin(lightness, 1 - lightness);
    const double turned = hsl[0] / 30 + phase;
    const double from_middle = fabs(turned - 12 * floor(turned / 12) - 6);
    return 255 * (lightness + swing * reel_clamp(from_middle - 3, -1, 1));
}

reel_color reel_paint_eval(const reel_paint *paint, const reel_scope *scope)
{
    double values[CHANNELS];
    for (size_t i = 0; i < CHANNELS; i++)
        values[i] = reel_eval(&paint->channels[i], scope);
    if (!paint->hsl || !isfinite(values[0] + values[1] + values[2]))
        return (reel_color){values[0], values[1], values[2], values[3]};
    return (reel_color){hsl_channel(values, 0), hsl_channel(values, 8), hsl_channel(values, 4), values[3]};
}

uint32_t reel_color_pixel(reel_color color)
{
    const double alpha = (uint32_t)(reel_clamp(color.alpha, 0, 1) * 255 + 0.5) / 255.0;
    const double channels[] = {255, color.red, color.green, color.blue};
    uint32_t pixel = 0;
    for (size_t i = 0; i < CHANNELS; i++)
        pixel = pixel << 8 | (uint32_t)(reel_clamp(channels[i], 0, 255) * alpha + 0.5);
    return pixel;
}

bool reel_color_is_dark(reel_color color)
{
    return color.alpha > 0.5 && 0.2126 * color.red + 0.7152 * color.green + 0.0722 * color.blue < 128;
}

// Okabe and Ito's palette, ordered for contrast with the background.
uint32_t reel_series_rgb(size_t index, bool on_dark)
{
    static const uint32_t palettes[2][8] = {
        {0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x1F2430, 0x999999},
        {0x56B4E9, 0xE69F00, 0x009E73, 0xCC79A7, 0xF0E442, 0xD55E00, 0xF1F3F7, 0x0072B2},
    };
    return palettes[on_dark][index % G_N_ELEMENTS(palettes[0])];
}
