#include "render/typesetter.h"

#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <string.h>

#include "core/hash.h"
#include "render/outline.h"

// Every text is set at one size and scaled, so that its widths do not jump as it grows.
enum { EM = 64, COLOR_GLYPH_SCALE = 2, MAX_COLOR_SIDE = 4096 };

static const char sans_families[] = "Inter,Noto Sans,DejaVu Sans,Noto Sans CJK SC,sans-serif";
static const char monospaced_families[] = "JetBrains Mono,DejaVu Sans Mono,Noto Sans Mono CJK SC,monospace";

typedef struct reel_glyphs {
    reel_cached cached;
    reel_vec extent;
    reel_path path;
    reel_image colored; ///< Emoji, which have no outlines.
} reel_glyphs;

// Pango's font maps may not be shared between threads. Each thread keeps the one for the last font file it
// used.
static PangoFontMap *font_map_for(const reel_font *font)
{
    static GPrivate file_map = G_PRIVATE_INIT(g_object_unref);
    if (!font || !font->path)
        return pango_cairo_font_map_get_default();
    PangoFontMap *map = g_private_get(&file_map);
    if (map && *(const uint64_t *)g_object_get_data(G_OBJECT(map), "hash") == font->hash)
        return map;
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcConfigAppFontAddFile(config, (const FcChar8 *)font->path);
    map = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
    FcConfigDestroy(config);
    g_object_set_data_full(G_OBJECT(map), "hash", g_memdup2(&font->hash, sizeof font->hash), g_free);
    g_private_replace(&file_map, map);
    return map;
}

static PangoContext *new_context(const reel_type_style *style)
{
    PangoContext *context = pango_font_map_create_context(font_map_for(style->font));
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, false);
    pango_context_set_language(context, pango_language_from_string("en"));

    g_autofree char *families =
        style->font ? g_strconcat(style->font->family, ",", sans_families, NULL) : g_strdup(sans_families);
    g_autoptr(PangoFontDescription) description = pango_font_description_new();
    pango_font_description_set_family(description, style->monospaced ? monospaced_families : families);
    pango_font_description_set_absolute_size(description, EM * PANGO_SCALE);
    pango_font_description_set_weight(description, style->bold ? PANGO_WEIGHT_SEMIBOLD : PANGO_WEIGHT_NORMAL);
    pango_context_set_font_description(context, description);
    return context;
}

// The narrowest width that takes no more lines, so that the last is not a stray word.
static void balance_lines(PangoLayout *layout, int widest)
{
    const int lines = pango_layout_get_line_count(layout);
    for (int narrow = widest / 2;
         pango_layout_is_wrapped(layout) && lines <= 4 && widest - narrow > EM * PANGO_SCALE / 2;) {
        const int middle = (narrow + widest) / 2;
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD);
        pango_layout_set_width(layout, middle);
        int width = 0;
        pango_layout_get_size(layout, &width, NULL);
        *(pango_layout_get_line_count(layout) > lines || width > middle ? &narrow : &widest) = middle;
    }
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_width(layout, widest);
}

static int wrap_width(const reel_type_style *style)
{
    return style->wrap > 0 ? (int)(reel_clamp(style->wrap / style->size, 1, 10000) * EM * PANGO_SCALE) : -1;
}

static PangoLayout *lay_out(const char *text, const reel_type_style *style)
{
    PangoContext *context = new_context(style);
    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_font_features_new(style->monospaced ? "calt=0,liga=0"
                                                                    : style->tabular  ? "tnum=1"
                                                                                      : "kern=1"));
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(false));
    pango_layout_set_attributes(layout, attributes);
    // A block of YAML ends with a line break that nobody means as an empty line.
    pango_layout_set_text(layout, text, (int)strlen(text) - g_str_has_suffix(text, "\n"));
    pango_layout_set_alignment(layout, (PangoAlignment)style->align);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_width(layout, wrap_width(style));
    if (style->align == REEL_ALIGN_CENTER && style->wrap > 0 && !style->tabular)
        balance_lines(layout, wrap_width(style));
    return layout;
}

static reel_box box_of(PangoLayout *layout)
{
    PangoRectangle box;
    pango_layout_get_extents(layout, NULL, &box);
    return (reel_box){pango_units_to_double(box.x), pango_units_to_double(box.y),
                      pango_units_to_double(box.x + box.width), pango_units_to_double(box.y + box.height)};
}

static bool is_colored(PangoFont *font)
{
    g_autoptr(PangoFontDescription) description = pango_font_describe(font);
    return strstr(pango_font_description_get_family(description), "Color Emoji") != NULL;
}

static cairo_t *start_colored(reel_glyphs *glyphs)
{
    const double scale = MIN(COLOR_GLYPH_SCALE, MAX_COLOR_SIDE / MAX(glyphs->extent.x, glyphs->extent.y));
    reel_image *image = &glyphs->colored;
    *image = (reel_image){(int)(glyphs->extent.x * scale) + 1, (int)(glyphs->extent.y * scale) + 1,
                          .hash = glyphs->cached.key};
    image->pixels = g_new0(uint32_t, (size_t)image->width * (size_t)image->height);
    g_autoptr(cairo_surface_t) surface = reel_image_surface(image);
    cairo_t *cr = cairo_create(surface);
    cairo_scale(cr, scale, scale);
    return cr;
}

static reel_path take_path(cairo_t *cr)
{
    cairo_path_t *path = cairo_copy_path(cr);
    reel_knot *knots = g_new(reel_knot, (size_t)path->num_data + 1);
    size_t count = 0;
    for (const cairo_path_data_t *data = path->data; data && data < path->data + path->num_data;
         data += data->header.length) {
        const int points = data->header.length - 1;
        // A start that nothing follows would only widen the bounds.
        if (data->header.type == CAIRO_PATH_MOVE_TO && count && knots[count - 1].kind == REEL_START)
            count--;
        if (data->header.type == CAIRO_PATH_CLOSE_PATH)
            knots[count++] = (reel_knot){REEL_CLOSE};
        for (int i = 1; i <= points; i++)
            knots[count++] = (reel_knot){data->header.type == CAIRO_PATH_MOVE_TO ? REEL_START
                                         : i < points                            ? REEL_CONTROL
                                                                                 : REEL_LINE,
                                         {data[i].point.x, data[i].point.y}};
    }
    cairo_path_destroy(path);
    return reel_path_of(knots, count - (count && knots[count - 1].kind == REEL_START));
}

static reel_glyphs *set_glyphs(const char *text, const reel_type_style *style, uint64_t key)
{
    g_autoptr(PangoLayout) layout = lay_out(text, style);
    const reel_box box = box_of(layout);
    reel_glyphs *glyphs = g_new0(reel_glyphs, 1);
    *glyphs = (reel_glyphs){.cached.key = key, .extent = {box.right - box.left, box.bottom - box.top}};

    // Cairo drops glyphs that fall outside a surface, so this one has no edges.
    g_autoptr(cairo_surface_t) nothing = cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
    g_autoptr(cairo_t) outlines = cairo_create(nothing);
    g_autoptr(cairo_t) colors = NULL;
    g_autoptr(PangoLayoutIter) runs = pango_layout_get_iter(layout);
    do {
        const PangoLayoutRun *run = pango_layout_iter_get_run_readonly(runs);
        if (!run || !run->item->analysis.font)
            continue;
        PangoFont *font = run->item->analysis.font;
        const bool colored = is_colored(font);
        if (colored && !colors)
            colors = start_colored(glyphs);
        PangoRectangle place;
        pango_layout_iter_get_run_extents(runs, NULL, &place);
        cairo_t *cr = colored ? colors : outlines;
        cairo_move_to(cr, pango_units_to_double(place.x) - box.left,
                      pango_units_to_double(pango_layout_iter_get_baseline(runs)) - box.top);
        (colored ? pango_cairo_show_glyph_string : pango_cairo_glyph_string_path)(cr, font, run->glyphs);
    } while (pango_layout_iter_next_run(runs));
    glyphs->path = take_path(outlines);
    glyphs->path.is_text = true;
    return glyphs;
}

static void free_glyphs(gpointer data)
{
    reel_glyphs *glyphs = data;
    g_free((reel_knot *)glyphs->path.knots);
    g_free((uint32_t *)glyphs->colored.pixels);
    g_free(glyphs);
}

reel_typesetter *reel_typesetter_new(void)
{
    return reel_cache_new(free_glyphs);
}

reel_text reel_typeset(reel_typesetter *typesetter, const char *text, const reel_type_style *style)
{
    const uint64_t manner = (uint64_t)wrap_width(style) << 8 | style->align << 3 | style->bold << 2 |
                            style->monospaced << 1 | style->tabular;
    const uint64_t key = reel_hash_text(reel_hash(style->font ? style->font->hash : 0, manner), text);
    const reel_glyphs *glyphs = reel_cache_find(typesetter, key);
    if (!glyphs)
        glyphs = reel_cache_add(typesetter, key, &set_glyphs(text, style, key)->cached);
    return (reel_text){glyphs, style->size, reel_mul(glyphs->extent, style->size / EM)};
}

reel_text reel_typeset_within(reel_typesetter *typesetter, const char *text, reel_type_style style,
                              double max_height)
{
    reel_text set = reel_typeset(typesetter, text, &style);
    for (int tries = 0; tries < 32 && set.extent.y > max_height; tries++) {
        style.size *= 0.92;
        set = reel_typeset(typesetter, text, &style);
    }
    return set;
}

void reel_text_draw(const reel_pen *pen, const reel_text *text, reel_vec at, reel_vec anchor, reel_ink ink)
{
    const reel_glyphs *glyphs = text->glyphs;
    const double scale = text->size / EM;
    reel_pen inner = reel_pen_at(
        pen, (reel_vec){at.x - text->extent.x * anchor.x, at.y - text->extent.y * anchor.y}, scale);
    ink.width /= scale;
    reel_pen_path(&inner, &glyphs->path, ink);
    inner.opacity *= ink.color.alpha;
    if (glyphs->colored.pixels && ink.width == 0)
        reel_pen_image(&inner, &glyphs->colored, (reel_box){0, 0, glyphs->extent.x, glyphs->extent.y});
}

static gunichar first_missing(PangoLayout *layout)
{
    g_autoptr(PangoLayoutIter) runs = pango_layout_get_iter(layout);
    do {
        const PangoLayoutRun *run = pango_layout_iter_get_run_readonly(runs);
        for (int i = 0; run && i < run->glyphs->num_glyphs; i++) {
            if (run->glyphs->glyphs[i].glyph & PANGO_GLYPH_UNKNOWN_FLAG)
                return g_utf8_get_char(pango_layout_get_text(layout) + run->item->offset +
                                       run->glyphs->log_clusters[i]);
        }
    } while (pango_layout_iter_next_run(runs));
    return 0;
}

bool reel_text_measure(const char *text, const reel_type_style *style, reel_pos pos, reel_vec *extent,
                       GError **error)
{
    g_autoptr(PangoLayout) layout = lay_out(text, style);
    const reel_box box = box_of(layout);
    *extent = reel_mul((reel_vec){box.right - box.left, box.bottom - box.top}, style->size / EM);
    const gunichar missing = first_missing(layout);
    char letter[8] = {0};
    g_unichar_to_utf8(g_unichar_iscntrl(missing) ? '?' : missing, letter);
    return !missing || reel_fail_at(error, pos,
                                    "no font has the character '%s' (U+%04X); install one that does, such "
                                    "as a Noto font, or name a font file in 'canvas.font'",
                                    letter, missing);
}

bool reel_font_is_available(const reel_font *font)
{
    static const char *const generic[] = {"sans-serif", "sans",    "serif",   "monospace",
                                          "system-ui",  "cursive", "fantasy", NULL};
    FcPattern *pattern = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, font->family, NULL);
    FcFontSet *matches = FcFontList(NULL, pattern, NULL);
    const bool is_installed = matches && matches->nfont > 0;
    FcFontSetDestroy(matches);
    FcPatternDestroy(pattern);
    return is_installed || g_strv_contains(generic, font->family);
}
