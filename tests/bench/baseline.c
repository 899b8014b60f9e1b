// What springreel is measured against: a plain Cairo loop that writes raw frames for ffmpeg to encode.
//
//     baseline ball | ffmpeg -f rawvideo -pix_fmt bgr0 -s 1920x1080 -r 60 -i - ...
//
// `baseline clip N` adds N / 10 to the ball's horizontal launch velocity.
#include <cairo.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CANVAS_WIDTH = 1920, CANVAS_HEIGHT = 1080, CROWD = 2000 };

static const double trail = 0.3, gravity = 0.5, bounce = 0.97;

typedef struct scene {
    const char *name;
    int width, height, frames, balls;
} scene;

static const scene scenes[] = {
    {"ball", 1920, 1080, 600, 1},      // 60 fps
    {"crowd", 1920, 1080, 120, CROWD}, // 60 fps
    {"preview", 640, 360, 300, 1},     // 50 fps
    {"clip", 640, 360, 120, 1},        // 60 fps
};

typedef struct ball {
    double x, y, vx, vy, radius;
    double red, green, blue;
} ball;

// A generator of its own gives the same crowd with every C library.
static double random_between(uint64_t *state, double low, double high)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(*state >> 11) * 0x1p-53;
}

/// One channel of hsl(hue, 80%, 60%), with the hue in twelfths of a turn.
static double hue_channel(double hue, double offset)
{
    const double k = fmod(offset + hue, 12);
    return 0.6 - 0.32 * fmax(-1, fmin(1, fmin(k - 3, 9 - k)));
}

static ball random_ball(uint64_t *state)
{
    ball b = {.radius = 8};
    b.x = random_between(state, b.radius, CANVAS_WIDTH - b.radius);
    b.y = random_between(state, b.radius, CANVAS_HEIGHT - b.radius);
    b.vx = random_between(state, -10, 10);
    b.vy = random_between(state, -10, 10);
    const double hue = random_between(state, 0, 12);
    b.red = hue_channel(hue, 0);
    b.green = hue_channel(hue, 8);
    b.blue = hue_channel(hue, 4);
    return b;
}

static void move_between(double *position, double *velocity, double low, double high)
{
    *position += *velocity;
    if (*position < low || *position > high) {
        *position = fmax(low, fmin(high, *position));
        *velocity *= -bounce;
    }
}

static void draw_and_move(cairo_t *cr, ball *balls, int count)
{
    cairo_set_source_rgba(cr, 1, 1, 1, trail);
    cairo_paint(cr);
    for (ball *b = balls; b < balls + count; b++) {
        cairo_set_source_rgb(cr, b->red, b->green, b->blue);
        cairo_arc(cr, b->x, b->y, b->radius, 0, 2 * M_PI);
        cairo_fill(cr);
        b->vy += gravity;
        move_between(&b->x, &b->vx, b->radius, CANVAS_WIDTH - b->radius);
        move_between(&b->y, &b->vy, b->radius, CANVAS_HEIGHT - b->radius);
    }
}

static int play(const scene *chosen, double variant)
{
    static ball balls[CROWD];
    uint64_t state = 1;
    balls[0] = (ball){200, 200, 14 + variant / 10, 2, 60, 1, 0.4, 0.6};
    for (int i = 0; chosen->balls > 1 && i < chosen->balls; i++)
        balls[i] = random_ball(&state);

    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, chosen->width, chosen->height);
    cairo_t *cr = cairo_create(surface);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_paint(cr);
    cairo_scale(cr, (double)chosen->width / CANVAS_WIDTH, (double)chosen->height / CANVAS_HEIGHT);
    const size_t size = (size_t)cairo_image_surface_get_stride(surface) * chosen->height;
    int written = 0;
    for (; written < chosen->frames; written++) {
        draw_and_move(cr, balls, chosen->balls);
        cairo_surface_flush(surface);
        if (fwrite(cairo_image_surface_get_data(surface), size, 1, stdout) != 1)
            break;
    }
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return written == chosen->frames && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    for (size_t i = 0; argc > 1 && i < sizeof scenes / sizeof *scenes; i++) {
        if (strcmp(argv[1], scenes[i].name) == 0)
            return play(&scenes[i], argc > 2 ? strtod(argv[2], NULL) : 0);
    }
    fputs("usage: baseline ball|crowd|preview|clip [N]\n", stderr);
    return 2;
}
