#include <SDL.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "window/window.h"

/// In points.
enum { LEAST_WIDTH = 240, LEAST_HEIGHT = BAR_HEIGHT + 60, OUTSIDE = 60 };
enum { POLL_MICROSECONDS = 2000 };

typedef struct window {
    const window_client *client;
    SDL_Window *handle;
    bool open, down, exposed;
} window;

// Left to itself, SDL ends its search at a driver that draws where nobody can see.
static bool start_video(void)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    const char *asked = g_getenv("SDL_VIDEODRIVER");
    if (asked && *asked)
        return SDL_VideoInit(asked) == 0;
    static const char *const displays[][2] = {{"DISPLAY", "x11"}, {"WAYLAND_DISPLAY", "wayland"}};
    for (size_t i = 0; i < G_N_ELEMENTS(displays); i++) {
        if (g_getenv(displays[i][0]) && SDL_VideoInit(displays[i][1]) == 0)
            return true;
    }
    return false;
}

static SDL_Window *create_window(const window_client *client)
{
    // X takes the changed pixels as they are, where a texture might mean OpenGL in software.
    if (g_str_equal(SDL_GetCurrentVideoDriver(), "x11"))
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    const reel_player_info info = reel_player_get_info(client->view->scene.player);
    const reel_options *options = &client->call->options;
    SDL_Rect screen;
    double shrink = 1;
    if (options->scale + options->width + options->height == 0 && SDL_GetDisplayUsableBounds(0, &screen) == 0)
        shrink = fmin(
            1, 0.85 * fmin((double)screen.w / info.width, (double)(screen.h - BAR_HEIGHT) / info.height));
    g_autofree char *name = g_filename_display_basename(client->call->operands->pdata[0]);
    g_autofree char *title = g_strdup_printf("%s - springreel %s", name, client->verb);
    SDL_Window *handle = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          MAX((int)round(info.width * shrink), LEAST_WIDTH),
                                          MAX((int)round(info.height * shrink) + BAR_HEIGHT, LEAST_HEIGHT),
                                          SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (handle)
        SDL_SetWindowMinimumSize(handle, LEAST_WIDTH, LEAST_HEIGHT);
    return handle;
}

static void report_pointer(const window *w, int x, int y)
{
    const double density = w->client->view->density;
    w->client->pointer(w->client->self, x * density, y * density, w->down);
}

// Events stop at the window's edge, which would leave the pointer on the canvas.
static void find_pointer(const window *w)
{
    int x = 0, y = 0, left = 0, top = 0, width = 0, height = 0;
    SDL_GetGlobalMouseState(&x, &y);
    SDL_GetWindowPosition(w->handle, &left, &top);
    SDL_GetWindowSize(w->handle, &width, &height);
    report_pointer(w, CLAMP(x - left, -OUTSIDE, width + OUTSIDE), CLAMP(y - top, -OUTSIDE, height + OUTSIDE));
}

static void handle_event(window *w, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT:
        w->open = false;
        break;
    case SDL_WINDOWEVENT:
        w->exposed |= event->window.event == SDL_WINDOWEVENT_EXPOSED;
        if (event->window.event == SDL_WINDOWEVENT_LEAVE && !w->down)
            find_pointer(w);
        break;
    case SDL_KEYDOWN: {
        g_autofree char *name = g_ascii_strdown(SDL_GetKeyName(event->key.keysym.sym), -1);
        const SDL_Keysym *key = &event->key.keysym;
        if (!(key->mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) &&
            (!event->key.repeat || key->sym == SDLK_LEFT || key->sym == SDLK_RIGHT))
            w->open = w->client->key(w->client->self, name, key->mod & KMOD_SHIFT);
        break;
    }
    case SDL_MOUSEMOTION:
        report_pointer(w, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button == SDL_BUTTON_LEFT) {
            w->down = event->type == SDL_MOUSEBUTTONDOWN;
            report_pointer(w, event->button.x, event->button.y);
        }
        break;
    default:
        break;
    }
}

// Events are timed as they are handled, so that goes on between frames. SDL_WaitEventTimeout will not do: in
// SDL 2.26 it can leave a wake-up aimed at the window, and X ends the program when that has been destroyed.
static void handle_events_until(window *w, gint64 deadline)
{
    while (w->open && !console_interrupted()) {
        SDL_Event event;
        const gint64 left = deadline - g_get_monotonic_time();
        if (SDL_PollEvent(&event))
            handle_event(w, &event);
        else if (left > 0)
            g_usleep((gulong)MIN(left, POLL_MICROSECONDS));
        else
            return;
    }
}

// The window's pixels, with the view at their size.
static SDL_Surface *fit_view(window *w)
{
    SDL_Surface *surface = SDL_GetWindowSurface(w->handle);
    view *v = w->client->view;
    int points = 1;
    SDL_GetWindowSize(w->handle, &points, NULL);
    if (surface && (surface->w != v->width || surface->h != v->height))
        view_resize(v, surface->w, surface->h, (double)surface->w / points);
    return surface;
}

static void present(window *w, SDL_Surface *surface)
{
    view *v = w->client->view;
    SDL_Rect rects[G_N_ELEMENTS(v->damage)];
    int count = 0;
    if (w->exposed)
        v->damage[0] = (reel_rect){0, 0, v->width, v->height};
    w->exposed = false;
    for (size_t i = 0; i < G_N_ELEMENTS(v->damage); i++) {
        const reel_rect d = v->damage[i];
        v->damage[i] = (reel_rect){0};
        if (!d.right)
            continue;
        const SDL_Rect r = rects[count++] = (SDL_Rect){d.left, d.top, d.right - d.left, d.bottom - d.top};
        SDL_ConvertPixels(r.w, r.h, SDL_PIXELFORMAT_XRGB8888, v->pixels + r.y * v->width + r.x,
                          v->width * (int)sizeof *v->pixels, surface->format->format,
                          (char *)surface->pixels + r.y * surface->pitch +
                              r.x * surface->format->BytesPerPixel,
                          surface->pitch);
    }
    if (count)
        SDL_UpdateWindowSurfaceRects(w->handle, rects, count);
}

static gint64 frame_period(const window *w)
{
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(w->handle), &mode);
    const double asked = w->client->fps;
    return (gint64)(G_USEC_PER_SEC / (asked > 0 ? asked : mode.refresh_rate > 0 ? mode.refresh_rate : 60));
}

/// The frames in which the scene's time moved on, and what they took.
typedef struct tally {
    int frames;
    gint64 microseconds;
    clock_t processor;
} tally;

static void report_rate(const window *w, const tally *t)
{
    const reel_frame *frame = &w->client->view->scene.frame;
    if (!w->client->call->quiet && t->frames > 1)
        console_say("%s: %d frames at %.1f fps, %dx%d, %.2f ms of processor time each", w->client->verb,
                    t->frames, (double)t->frames * G_USEC_PER_SEC / (double)t->microseconds, frame->width,
                    frame->height, (double)t->processor * 1000 / CLOCKS_PER_SEC / t->frames);
}

static bool loop(window *w)
{
    const window_client *client = w->client;
    if (!fit_view(w))
        return false;
    find_pointer(w);
    tally t = {0};
    for (gint64 deadline = 0; w->open && !console_interrupted();) {
        const gint64 began = g_get_monotonic_time(), period = frame_period(w);
        const clock_t used = clock();
        const double shown = client->view->scene.time;
        SDL_Surface *surface = fit_view(w);
        if (!surface)
            return false;
        w->open = client->frame(client->self);
        present(w, surface);
        if (client->call->trace) {
            reel_player_trace(client->view->scene.player, console_write, NULL, NULL);
            fflush(stdout);
        }
        // A late frame shortens the next wait, but a stall is not made up for.
        deadline = (began - deadline > period ? began : deadline) + period;
        handle_events_until(w, deadline);
        if (client->view->scene.time != shown && w->open)
            t = (tally){t.frames + 1, t.microseconds + g_get_monotonic_time() - began,
                        t.processor + clock() - used};
    }
    report_rate(w, &t);
    return true;
}

bool window_run(const window_client *client, reel_error *error)
{
    if (!start_video()) {
        SDL_Quit();
        return cli_fail(error, REEL_FAILED,
                        "%s needs a window, and there is no display; run it on a desktop (DISPLAY or "
                        "WAYLAND_DISPLAY names one), or use 'springreel render', which needs none",
                        client->verb);
    }
    window w = {client, create_window(client), .open = true};
    const bool ran =
        (w.handle && loop(&w)) || cli_fail(error, REEL_FAILED, "cannot draw in a window: %s", SDL_GetError());
    if (w.handle)
        SDL_DestroyWindow(w.handle);
    SDL_VideoQuit();
    SDL_Quit();
    return ran;
}
