// Text -> outlines, with Pango. Outlines move by fractions of a pixel, where Cairo's glyphs would snap.
#pragma once

#include "core/error.h"
#include "render/cache.h"
#include "render/pen.h"

typedef struct reel_font {
    const char *family;
    const char *path; ///< NULL for an installed family.
    uint64_t hash;
} reel_font;

typedef enum reel_align { REEL_ALIGN_LEFT, REEL_ALIGN_CENTER, REEL_ALIGN_RIGHT } reel_align;

typedef struct reel_type_style {
    const reel_font *font; ///< NULL for the default.
    double size;
    double wrap; ///< The widest that a line may be; 0 or NAN for no limit.
    reel_align align;
    bool bold, monospaced;
    bool tabular; ///< Digits all have one width, so that a live number does not jitter.
} reel_type_style;

/// A text that has been set. It is valid until the typesetter has been tidied twice without using it.
typedef struct reel_text {
    const struct reel_glyphs *glyphs;
    double size;
    reel_vec extent;
} reel_text;

/// The texts that have been set.
typedef reel_cache reel_typesetter;

reel_typesetter *reel_typesetter_new(void);

reel_text reel_typeset(reel_typesetter *typesetter, const char *text, const reel_type_style *style);

/// As reel_typeset, at a smaller size if it would be taller than @p max_height.
reel_text reel_typeset_within(reel_typesetter *typesetter, const char *text, reel_type_style style,
                              double max_height);

/// Draws it with @p anchor, a share of its width and height, on @p at.
void reel_text_draw(const reel_pen *pen, const reel_text *text, reel_vec at, reel_vec anchor, reel_ink ink);

/// Fails if no font has one of the characters, naming it.
bool reel_text_measure(const char *text, const reel_type_style *style, reel_pos pos, reel_vec *extent,
                       GError **error);

/// Whether the font's family is there, rather than being replaced by another.
bool reel_font_is_available(const reel_font *font);
