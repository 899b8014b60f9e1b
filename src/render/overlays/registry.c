#include "render/overlay.h"

#define OVERLAYS(OVERLAY) \
    OVERLAY(line)         \
    OVERLAY(coil)         \
    OVERLAY(cursor)       \
    OVERLAY(marker)       \
    OVERLAY(arrow)        \
    OVERLAY(text)         \
    OVERLAY(caption)      \
    OVERLAY(plot)         \
    OVERLAY(strobe)       \
    OVERLAY(grid)         \
    OVERLAY(code)

#define DECLARE(name) extern const reel_overlay_type reel_overlay_##name;
#define LIST(name) &reel_overlay_##name.kind,

OVERLAYS(DECLARE)

const reel_kind *const reel_overlays[] = {OVERLAYS(LIST) NULL};
