#include "render/survey.h"

enum { MAX_COLORS = 4096 };

typedef struct tile {
    uint64_t hash, earlier_hash;
    int busy_frames;
} tile;

typedef struct sighting {
    uint32_t pixel;
    int frames, last_frame;
    double area;
} sighting;

struct reel_survey {
    reel_area extent;
    tile *tiles;
    GHashTable *colors; ///< Pixel -> sighting.
    int frame;
    double compared, busy;
};

reel_survey *reel_survey_new(int width, int height)
{
    reel_survey *survey = g_new0(reel_survey, 1);
    survey->extent = reel_area_tiles((reel_area){0, 0, width, height});
    survey->tiles = g_new0(tile, (size_t)survey->extent.right * (size_t)survey->extent.bottom);
    survey->colors = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return survey;
}

void reel_survey_free(reel_survey *survey)
{
    g_hash_table_unref(survey->colors);
    g_free(survey->tiles);
    g_free(survey);
}

// Gives whether the colour is new.
static bool note_color(reel_survey *survey, const reel_figure *figure)
{
    if (figure->kind == REEL_FIGURE_IMAGE || figure->pixel >> 24 != 255)
        return false;
    sighting *seen = g_hash_table_lookup(survey->colors, GUINT_TO_POINTER(figure->pixel));
    if (!seen && g_hash_table_size(survey->colors) == MAX_COLORS)
        return false;
    if (!seen) {
        seen = g_memdup2(&(sighting){figure->pixel}, sizeof *seen);
        g_hash_table_insert(survey->colors, GUINT_TO_POINTER(figure->pixel), seen);
    }
    seen->area += (double)(figure->area.right - figure->area.left) * (figure->area.bottom - figure->area.top);
    seen->frames += seen->last_frame != survey->frame;
    seen->last_frame = survey->frame;
    return seen->frames == 1;
}

bool reel_survey_add(reel_survey *survey, const reel_picture *picture, bool follows, int trail_frames)
{
    bool has_new_color = false;
    survey->frame++;
    for (guint i = 0; i < picture->figures->len; i++) {
        const reel_figure *figure = reel_picture_figure(picture, i);
        const reel_area tiles = reel_area_tiles(figure->area);
        has_new_color |= note_color(survey, figure);
        for (int row = tiles.top; row < tiles.bottom; row++) {
            for (int column = tiles.left; column < tiles.right; column++)
                survey->tiles[row * survey->extent.right + column].hash += reel_figure_look(figure);
        }
    }
    const int count = survey->extent.right * survey->extent.bottom;
    int busy = 0;
    for (tile *t = survey->tiles; t < survey->tiles + count; t++) {
        const int busy_frames = !follows                     ? 0
                                : t->hash != t->earlier_hash ? 1 + trail_frames
                                                             : MAX(t->busy_frames - 1, 0);
        *t = (tile){.earlier_hash = t->hash, .busy_frames = busy_frames};
        busy += busy_frames > 0;
    }
    survey->busy += busy;
    survey->compared += follows ? count : 0;
    return has_new_color;
}

double reel_survey_motion(const reel_survey *survey)
{
    return survey->compared > 0 ? survey->busy / survey->compared : 0;
}

static int by_weight(const void *left, const void *right)
{
    const sighting *a = left, *b = right;
    if (a->frames != b->frames)
        return b->frames - a->frames;
    return a->area != b->area ? (a->area < b->area) - (a->area > b->area)
                              : (a->pixel > b->pixel) - (a->pixel < b->pixel);
}

GArray *reel_survey_colors(const reel_survey *survey)
{
    GArray *colors = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GList) sightings = g_list_sort(g_hash_table_get_values(survey->colors), by_weight);
    for (const GList *next = sightings; next; next = next->next)
        g_array_append_val(colors, ((const sighting *)next->data)->pixel);
    return colors;
}
