#include "render/assets.h"

#include <fontconfig/fontconfig.h>
#include <string.h>

// Fontconfig's later versions declare FcFreeTypeQuery here, and its earlier ones need it included second.
#include <fontconfig/fcfreetype.h>

#include "core/hash.h"
#include "core/infile.h"
#include "core/limits.h"
#include "render/body.h"
#include "render/outline.h"

enum { MAX_FILE_BYTES = 256 << 20, MAX_PIXELS = REEL_MAX_SIDE * REEL_MAX_SIDE, PNG_SIZE_OFFSET = 16 };

typedef struct store {
    reel_assets assets;
    reel_arena *arena;
    GPtrArray *files;
    GHashTable *images, *fonts; ///< By path.
    size_t pixels;
} store;

static char *read_asset(store *s, const reel_file_name *file, const char *what, size_t *size, GError **error)
{
    g_ptr_array_add(s->files, g_strdup(file->path));
    return reel_read_file(file->path, what, MAX_FILE_BYTES, file->pos, size, error);
}

static bool open_font_file(store *s, const reel_file_name *file, reel_font *font, GError **error)
{
    size_t size = 0;
    g_autofree char *bytes = read_asset(s, file, "font", &size, error);
    if (!bytes)
        return false;
    g_autofree char *digest = g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)bytes, size);
    int faces = 0;
    FcPattern *pattern =
        reel_arena_adopt(s->arena, FcFreeTypeQuery((const FcChar8 *)file->path, 0, NULL, &faces),
                         (GDestroyNotify)FcPatternDestroy);
    FcChar8 *family = NULL;
    if (!pattern || FcPatternGetString(pattern, FC_FAMILY, 0, &family) != FcResultMatch)
        return reel_fail_at(error, file->pos, "'%s' is not a font; use a .ttf or .otf file", file->path);
    *font = (reel_font){(const char *)family, file->path, reel_hash_text(0, digest)};
    return true;
}

static bool names_font_file(const char *name)
{
    return g_regex_match_simple("/|\\.(ttf|otf|ttc|otc|woff2?)$", name, G_REGEX_CASELESS, 0);
}

static const reel_font *open_font(reel_assets *assets, const char *name, const reel_file_name *file,
                                  GError **error)
{
    store *s = (store *)assets;
    const reel_font *known = g_hash_table_lookup(s->fonts, file->path);
    if (known)
        return known;
    reel_font font = {name, NULL, reel_hash_text(0, name)};
    if (names_font_file(name)) {
        if (!open_font_file(s, file, &font, error))
            return NULL;
    } else if (!reel_font_is_available(&font)) {
        reel_report_at(
            error, file->pos,
            "the font '%s' is not installed; 'fc-list : family' lists those that are, or give a font file",
            name);
        return NULL;
    }
    reel_font *kept = reel_arena_copy(s->arena, &font, sizeof font);
    g_hash_table_insert(s->fonts, (char *)file->path, kept);
    return kept;
}

typedef struct unread {
    const char *bytes;
    size_t size;
} unread;

static cairo_status_t take_bytes(void *data, unsigned char *to, unsigned size)
{
    unread *rest = data;
    if (size > rest->size)
        return CAIRO_STATUS_READ_ERROR;
    memcpy(to, rest->bytes, size);
    *rest = (unread){rest->bytes + size, rest->size - size};
    return CAIRO_STATUS_SUCCESS;
}

static const reel_image *decode_image(store *s, const reel_file_name *file, unread png, GError **error)
{
    uint32_t sides[2] = {0};
    if (png.size >= PNG_SIZE_OFFSET + sizeof sides && memcmp(png.bytes, "\x89PNG", 4) == 0)
        memcpy(sides, png.bytes + PNG_SIZE_OFFSET, sizeof sides);
    if (MAX(GUINT32_FROM_BE(sides[0]), GUINT32_FROM_BE(sides[1])) > REEL_MAX_SIDE) {
        reel_report_at(error, file->pos, "'%s' is over the limit of %d px a side; scale it down", file->path,
                       REEL_MAX_SIDE);
        return NULL;
    }
    s->pixels += (size_t)GUINT32_FROM_BE(sides[0]) * GUINT32_FROM_BE(sides[1]);
    if (s->pixels > MAX_PIXELS) {
        reel_report_at(error, file->pos,
                       "with '%s', the images add up past the limit of %dx%d px; scale them down", file->path,
                       REEL_MAX_SIDE, REEL_MAX_SIDE);
        reel_error_close(error);
        return NULL;
    }
    g_autoptr(cairo_surface_t) decoded = cairo_image_surface_create_from_png_stream(take_bytes, &png);
    if (cairo_surface_status(decoded) != CAIRO_STATUS_SUCCESS) {
        reel_report_at(error, file->pos, "'%s' is not a whole PNG file; save the picture as PNG", file->path);
        return NULL;
    }
    reel_image image = {cairo_image_surface_get_width(decoded), cairo_image_surface_get_height(decoded)};
    image.pixels = reel_arena_array(s->arena, uint32_t, image.width * image.height);
    image.hash = reel_hash_text(0, file->path);
    g_autoptr(cairo_surface_t) surface = reel_image_surface(&image);
    g_autoptr(cairo_t) cr = cairo_create(surface);
    cairo_set_source_surface(cr, decoded, 0, 0);
    cairo_paint(cr);
    return reel_arena_copy(s->arena, &image, sizeof image);
}

static const reel_image *open_image(reel_assets *assets, const reel_file_name *file, reel_vec *size,
                                    GError **error)
{
    store *s = (store *)assets;
    const reel_image *image = g_hash_table_lookup(s->images, file->path);
    if (!image) {
        size_t length = 0;
        g_autofree char *bytes = read_asset(s, file, "image", &length, error);
        image = bytes ? decode_image(s, file, (unread){bytes, length}, error) : NULL;
        g_hash_table_insert(s->images, (char *)file->path, (reel_image *)image);
    }
    if (image)
        *size = (reel_vec){image->width, image->height};
    return image;
}

static bool measure(const reel_font *font, const char *text, const reel_body *body, reel_pos pos,
                    reel_vec *size, GError **error)
{
    const reel_type_style style = body ? reel_body_style(font, body) : (reel_type_style){font, 1};
    return reel_text_measure(text, &style, pos, size, error);
}

static GHashTable *new_table(reel_arena *arena)
{
    return reel_arena_adopt(arena, g_hash_table_new(g_str_hash, g_str_equal),
                            (GDestroyNotify)g_hash_table_unref);
}

reel_assets *reel_assets_new(reel_arena *arena, GPtrArray *files)
{
    const store s = {{open_font, open_image, measure}, arena, files, new_table(arena), new_table(arena)};
    return reel_arena_copy(arena, &s, sizeof s);
}

// A file that is not there is left to the real reader, which says what is wrong.
static bool list_file(reel_assets *assets, const reel_file_name *file)
{
    const bool exists = g_file_test(file->path, G_FILE_TEST_IS_REGULAR);
    if (exists)
        g_ptr_array_add(((store *)assets)->files, g_strdup(file->path));
    return exists;
}

static const reel_font *list_font(reel_assets *assets, const char *name, const reel_file_name *file,
                                  GError **error)
{
    static const reel_font blank;
    return !names_font_file(name) || list_file(assets, file) ? &blank : open_font(assets, name, file, error);
}

static const reel_image *list_image(reel_assets *assets, const reel_file_name *file, reel_vec *size,
                                    GError **error)
{
    static const reel_image blank;
    *size = (reel_vec){1, 1};
    return list_file(assets, file) ? &blank : open_image(assets, file, size, error);
}

static bool measure_nothing(const reel_font *font G_GNUC_UNUSED, const char *text G_GNUC_UNUSED,
                            const reel_body *body G_GNUC_UNUSED, reel_pos pos G_GNUC_UNUSED, reel_vec *size,
                            GError **error G_GNUC_UNUSED)
{
    *size = (reel_vec){1, 1};
    return true;
}

reel_assets *reel_assets_new_listing(reel_arena *arena, GPtrArray *files)
{
    reel_assets *assets = reel_assets_new(arena, files);
    *assets = (reel_assets){list_font, list_image, measure_nothing};
    return assets;
}
