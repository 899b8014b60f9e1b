#include "pipeline/film.h"

#include "core/limits.h"
#include "core/pool.h"
#include "render/trails.h"

enum { PREVIEW_WIDTH = 720 };

/// A placement that is being shown.
typedef struct showing {
    reel_run *run;
    reel_trails *trails;
    double *blended;
} showing;

struct reel_film {
    const reel_clip *clip;
    const reel_options *options;
    reel_size size;
    reel_film_kind kind;
    showing *showings;
    reel_picture *picture;
    reel_typesetter *typesetter;
    GString *buffer;
    reel_easel *easel;
};

reel_size reel_clip_scaled(const reel_clip *clip, double scale)
{
    const reel_vec size = reel_mul(clip->root.size, scale);
    return (reel_size){(int)reel_clamp(round(size.x), 1, G_MAXINT),
                       (int)reel_clamp(round(size.y), 1, G_MAXINT), scale};
}

static double scale_for(reel_vec size, double scale, double width, double height)
{
    return scale > 0 ? scale : width > 0 ? width / size.x : height > 0 ? height / size.y : 0;
}

bool reel_clip_size(const reel_clip *clip, const reel_options *options, bool is_preview, reel_size *size,
                    GError **error)
{
    const reel_output *output = &clip->scene->output;
    const double asked = scale_for(clip->root.size, options->scale, options->width, options->height);
    const double written = scale_for(clip->root.size, output->scale, output->width, output->height);
    const double own =
        fmin(written > 0 ? written : 1, is_preview ? PREVIEW_WIDTH / clip->root.size.x : INFINITY);
    *size = reel_clip_scaled(clip, asked > 0 ? asked : own);
    return MAX(size->width, size->height) <= REEL_MAX_SIDE ||
           reel_fail_at(error, (reel_pos){clip->root.pos.source},
                        "the output would be %dx%d, over the limit of %d px a side; give a smaller scale",
                        size->width, size->height, REEL_MAX_SIDE);
}

reel_film *reel_film_new(const reel_clip *clip, reel_size size, reel_film_kind kind,
                         const reel_options *options)
{
    reel_film *film = g_new0(reel_film, 1);
    *film = (reel_film){clip,
                        options,
                        size,
                        kind,
                        g_new0(showing, clip->placements->len),
                        reel_picture_new(),
                        reel_typesetter_new(),
                        g_string_new(NULL)};
    film->picture->is_vector = kind == REEL_FILM_VECTOR;
    if (kind == REEL_FILM_PIXELS)
        film->easel = reel_easel_new(size.width, size.height, reel_thread_count(options->jobs));
    return film;
}

static void end_showing(showing *s)
{
    g_clear_pointer(&s->run, reel_run_free);
    g_clear_pointer(&s->trails, reel_trails_free);
    g_clear_pointer(&s->blended, g_free);
}

void reel_film_rewind(reel_film *film)
{
    for (guint i = 0; i < film->clip->placements->len; i++)
        end_showing(&film->showings[i]);
    if (film->easel)
        reel_easel_restart(film->easel);
}

void reel_film_free(reel_film *film)
{
    if (!film)
        return;
    reel_film_rewind(film);
    reel_easel_free(film->easel);
    reel_picture_free(film->picture);
    g_hash_table_unref(film->typesetter);
    g_string_free(film->buffer, true);
    g_free(film->showings);
    g_free(film);
}

const reel_run *reel_film_run(const reel_film *film, size_t placement)
{
    return film->showings[placement].run;
}

static reel_pen pen_for(const reel_film *film, const reel_placement *placement)
{
    const reel_box box = placement->box;
    const double scale = film->size.scale;
    const double own_scale =
        placement->stage ? (box.right - box.left) / placement->stage->scene->canvas.size.x : 1;
    const reel_area frame = {0, 0, film->size.width, film->size.height};
    // The clip's far edges are the frame's, however its size was rounded.
    const reel_area area = {
        (int)round(box.left * scale),
        (int)round(box.top * scale),
        box.right > film->clip->root.size.x - 1e-6 ? frame.right : (int)round(box.right * scale),
        box.bottom > film->clip->root.size.y - 1e-6 ? frame.bottom : (int)round(box.bottom * scale),
    };
    return (reel_pen){film->picture,
                      {{area.left, area.top}, {scale * own_scale, 0}},
                      reel_area_within(area, frame),
                      1,
                      255};
}

// Simulates up to `tick`, stamping the trails on the way.
static bool catch_up(const reel_film *film, showing *s, const reel_stage *stage, reel_view *view,
                     int64_t tick, GError **error)
{
    if (s->run && (s->run->tick > tick || film->kind == REEL_FILM_VECTOR))
        end_showing(s);
    if (!s->run) {
        s->run = reel_run_new(stage, error);
        if (!s->run)
            return false;
        if (film->kind != REEL_FILM_SURVEY)
            s->trails = reel_trails_new(stage->scene, view->pen.clip, film->easel);
    }
    const bool is_seeking = tick - s->run->tick > REEL_MAX_FPS / 10;
    while (s->run->tick < tick) {
        if (!(is_seeking ? reel_run_advance_attended(s->run, film->options, error)
                         : reel_run_advance(s->run, error))) {
            end_showing(s);
            return false;
        }
        view->state = s->run->before;
        if (s->trails)
            reel_trails_stamp(s->trails, view, s->run->state, s->run->tick - 1, tick - 1);
    }
    return true;
}

static bool draw_stage(reel_film *film, const reel_placement *placement, showing *s, double time,
                       GError **error)
{
    const reel_stage *stage = placement->stage;
    const reel_scene *scene = stage->scene;
    const double ticks = reel_ticks_at(scene, placement->from + (time - placement->start) * placement->speed);
    reel_view view = {scene,
                      .endings = stage->endings,
                      .ending_count = stage->ending_count,
                      .own_ending = stage->own_ending,
                      .pen = pen_for(film, placement),
                      .typesetter = film->typesetter,
                      .buffer = film->buffer};
    if (!catch_up(film, s, stage, &view, (int64_t)ceil(ticks), error))
        return false;
    view.memory = s->run->memory;
    view.state = s->run->state;
    if (ticks != ceil(ticks)) {
        view.state = s->blended = s->blended ? s->blended : g_new(double, scene->slot_count);
        reel_state_blend(scene, s->run->before, s->run->state, ticks - floor(ticks), s->blended);
    } else if (!reel_run_turn_lap(s->run, error)) {
        return false;
    }
    if (!reel_view_draw(&view, s->trails, ticks, error))
        return false;
    return !stage->label ||
           reel_view_draw_panel(&view, stage->label, placement->has_left, placement->has_above, error);
}

static double cover_at(const reel_placement *placement, double time)
{
    if (placement->fade > 0)
        return 1 -
               reel_smooth(fmin(time - placement->fade_start, placement->fade_end - time) / placement->fade);
    return placement->color.alpha > 0;
}

const reel_picture *reel_film_picture(reel_film *film, double time, GError **error)
{
    reel_picture_clear(film->picture);
    reel_cache_tidy(film->typesetter);
    for (guint i = 0; i < film->clip->placements->len; i++) {
        const reel_placement *placement = reel_clip_placement(film->clip, i);
        if (time < placement->start - REEL_TICK_SLACK || time >= placement->end - REEL_TICK_SLACK) {
            end_showing(&film->showings[i]);
            continue;
        }
        const reel_pen pen = pen_for(film, placement);
        reel_pen_wash(&pen, placement->color, cover_at(placement, time));
        if (placement->stage && !draw_stage(film, placement, &film->showings[i], time, error))
            return NULL;
    }
    return film->picture;
}

const reel_raster *reel_film_frame(reel_film *film, double time, GError **error)
{
    const reel_picture *picture = reel_film_picture(film, time, error);
    return picture ? reel_easel_draw(film->easel, picture) : NULL;
}
