#include "window/view.h"

#include <math.h>

enum { CHEQUER_POINTS = 8, MOST_SIDE = 8192 };

static const uint32_t surround = 0xFF14171F, chequers[] = {0xFFFFFFFF, 0xFFE2E4E8};

static reel_rect overlap(reel_rect a, reel_rect b)
{
    const reel_rect both = {MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                            MIN(a.bottom, b.bottom)};
    return both.left < both.right && both.top < both.bottom ? both : (reel_rect){0};
}

static reel_rect around(reel_rect a, reel_rect b)
{
    if (!a.right || !b.right)
        return a.right ? a : b;
    return (reel_rect){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                       MAX(a.bottom, b.bottom)};
}

static reel_rect placed(const layer *l, reel_rect own)
{
    return (reel_rect){own.left + l->x, own.top + l->y, own.right + l->x, own.bottom + l->y};
}

int view_bar_top(const view *v)
{
    return MAX(v->height - (int)round(BAR_HEIGHT * v->density), 1);
}

double view_bar_share(const view *v, double x)
{
    const double margin = BAR_MARGIN * v->density;
    return fmin(fmax((x - margin) / (v->width - 2 * margin), 0), 1);
}

static void damage(view *v, reel_rect area)
{
    const int top = view_bar_top(v);
    v->damage[0] = around(v->damage[0], overlap(area, (reel_rect){0, 0, v->width, top}));
    v->damage[1] = around(v->damage[1], overlap(area, (reel_rect){0, top, v->width, v->height}));
}

static void damage_all(view *v)
{
    damage(v, (reel_rect){0, 0, v->width, v->height});
}

static void drop_card(layer *card)
{
    reel_player_free(card->player);
    reel_preset_free(card->preset);
    g_free(card->source);
    *card = (layer){0};
}

void view_clear(view *v)
{
    drop_card(&v->sheet);
    drop_card(&v->bar);
    g_free(v->pixels);
    *v = (view){0};
}

void view_fit(const view *v, reel_player *player)
{
    reel_player_resize(player, v->width, view_bar_top(v));
}

void view_set_scene(view *v, reel_player *player)
{
    v->scene = (layer){player};
    if (!v->pixels)
        return;
    view_fit(v, player);
    const reel_player_info info = reel_player_get_info(player);
    v->scene.x = (v->width - info.width) / 2;
    v->scene.y = (view_bar_top(v) - info.height) / 2;
    damage_all(v);
}

void view_resize(view *v, int width, int height, double density)
{
    reel_player *scene = v->scene.player;
    view_clear(v);
    *v = (view){width, height, density, g_new(uint32_t, (size_t)width * (size_t)height)};
    view_set_scene(v, scene);
}

static bool seek(view *v, layer *l, double time, reel_error *error)
{
    if (l->frame.pixels && l->time == time)
        return true;
    const bool drawn = reel_player_frame_at(l->player, time, &l->frame, error);
    if (drawn) {
        l->time = time;
        damage(v, placed(l, l->frame.changed));
    } else {
        l->frame = (reel_frame){0};
        damage_all(v);
    }
    return drawn;
}

bool view_seek(view *v, double time, reel_error *error)
{
    return seek(v, &v->scene, time, error);
}

static bool open_card(const view *v, layer *card, const char *source)
{
    reel_preset_free(card->preset);
    card->preset = reel_preset_parse("window.json", source, NULL);
    const reel_options options = {.scale = v->density, .jobs = 1};
    card->player = card->preset ? reel_player_new(card->preset, &options, NULL) : NULL;
    return card->player != NULL;
}

// Takes `source`, which is NULL for no card.
static void show_card(view *v, layer *card, char *source, int y, double time)
{
    if (g_strcmp0(source, card->source) == 0) {
        g_free(source);
    } else {
        drop_card(card);
        *card = (layer){.source = source, .y = y};
        damage_all(v);
        // The message may be that no font has one of its own characters.
        if (source && !open_card(v, card, source)) {
            g_autofree char *plain = g_strdup(source);
            for (char *at = plain; *at; at++)
                *at = (char)(g_ascii_isprint(*at) ? *at : '?');
            open_card(v, card, plain);
        }
    }
    if (card->player)
        seek(v, card, time, NULL);
}

// Two channels at a time; `top` is premultiplied.
static uint32_t over(uint32_t top, uint32_t below)
{
    const uint32_t clear = 255 - (top >> 24);
    uint32_t sum = top;
    for (int shift = 0; shift <= 8; shift += 8) {
        const uint32_t pair = (below >> shift & 0xFF00FF) * clear + 0x800080;
        sum += ((pair + (pair >> 8 & 0xFF00FF)) >> 8 & 0xFF00FF) << shift;
    }
    return sum;
}

// @param chequer The side of the squares that replace what is below the layer; 0 to keep that.
static void lay(const view *v, const layer *l, reel_rect area, int chequer)
{
    area = overlap(area, placed(l, (reel_rect){0, 0, l->frame.width, l->frame.height}));
    for (int y = area.top; y < area.bottom; y++) {
        const uint32_t *from = l->frame.pixels + (size_t)(y - l->y) * (size_t)l->frame.stride;
        uint32_t *to = v->pixels + (size_t)y * (size_t)v->width;
        for (int x = area.left; x < area.right; x++) {
            const uint32_t pixel = from[x - l->x];
            if (pixel >> 24 == 255)
                to[x] = pixel;
            else
                to[x] = over(pixel,
                             chequer ? chequers[((x - l->x) / chequer + (y - l->y) / chequer) % 2] : to[x]);
        }
    }
}

static void compose(const view *v, reel_rect area)
{
    for (int y = area.top; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++)
            v->pixels[(size_t)y * (size_t)v->width + (size_t)x] = surround;
    }
    lay(v, &v->scene, area, (int)ceil(CHEQUER_POINTS * v->density));
    lay(v, &v->sheet, area, 0);
    lay(v, &v->bar, area, 0);
}

void view_paint(view *v, const bar *b, const sheet *s)
{
    const int top = view_bar_top(v);
    const double width = MIN(v->width, MOST_SIDE) / v->density, height = MIN(top, MOST_SIDE) / v->density;
    show_card(v, &v->bar, bar_preset(b, width), top, v->scene.time);
    show_card(v, &v->sheet, s->text ? sheet_preset(s, width, height) : NULL, 0, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(v->damage); i++)
        compose(v, v->damage[i]);
}
