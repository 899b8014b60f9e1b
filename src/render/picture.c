#include "render/picture.h"

#include "core/hash.h"

reel_path reel_path_of(const reel_knot *knots, size_t count)
{
    reel_path path = {knots, count, REEL_EMPTY_BOX};
    for (const reel_knot *knot = knots; knot < knots + count; knot++) {
        path.hash = reel_hash_number(reel_hash_number(path.hash + knot->kind, knot->at.x), knot->at.y);
        if (isnan(knot->at.x + knot->at.y))
            path.bounds.left = -INFINITY;
        else if (knot->kind != REEL_CLOSE)
            path.bounds = reel_box_with(path.bounds, knot->at);
    }
    return path;
}

reel_picture *reel_picture_new(void)
{
    reel_picture *picture = g_new0(reel_picture, 1);
    picture->arena = reel_arena_new();
    picture->figures = g_array_new(false, false, sizeof(reel_figure));
    picture->captions = g_string_new(NULL);
    return picture;
}

void reel_picture_clear(reel_picture *picture)
{
    reel_arena_free(picture->arena);
    picture->arena = reel_arena_new();
    g_array_set_size(picture->figures, 0);
    g_string_truncate(picture->captions, 0);
    picture->faulty = false;
}

void reel_picture_free(reel_picture *picture)
{
    if (!picture)
        return;
    reel_arena_free(picture->arena);
    g_array_unref(picture->figures);
    g_string_free(picture->captions, true);
    g_free(picture);
}
