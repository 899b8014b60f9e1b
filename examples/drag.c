// Drags a ball with pointer events of its own, reads the frames, then renders the preset to a file.
//   cc drag.c $(pkg-config --cflags --libs springreel) -o drag
//   ./drag ball.mp4      (Ctrl-C cancels)
#include <signal.h>
#include <springreel.h>
#include <stdio.h>

static const char ball[] =
    "canvas: {size: [320, 180]}\n"
    "duration: 2\n"
    "vars: {g: 0.5}\n"
    "bodies:\n"
    "  ball: {circle: 16, at: [40, 90], color: red, motion: [grab, gravity: $g, walls: 0.8]}\n";

static volatile sig_atomic_t interrupted;

static void on_interrupt(int number)
{
    interrupted = number;
}

static bool on_progress(void *user, int64_t done, int64_t total)
{
    if (total > 0)
        fprintf(user, "\r%3d%%", (int)(100 * done / total));
    return !interrupted;
}

// A real program would show the pixels. This one finds the ball's left edge in the middle row.
static int left_edge(const reel_frame *frame)
{
    const uint32_t *row = frame->pixels + (size_t)frame->stride * (size_t)(frame->height / 2);
    int x = 0;
    while (x < frame->width && row[x] == 0xFFFFFFFF)
        x++;
    return x;
}

static bool drag(const reel_preset *preset, reel_error *error)
{
    reel_player *player = reel_player_new(preset, NULL, error);
    bool fine = player != NULL;
    for (int step = 0; fine && step <= 5; step++) {
        const double time = step / 10.0;
        reel_frame frame;
        fine = reel_player_push_pointer(player, time, 40 + 40 * step, 90, true, error) &&
               reel_player_frame_at(player, time, &frame, error);
        if (fine)
            printf("%.1f s: the ball starts at x = %d\n", time, left_edge(&frame));
    }
    reel_player_free(player);
    return fine;
}

int main(int argc, char **argv)
{
    const char *path = argc > 1 ? argv[1] : "ball.mp4";
    const reel_options options = {.scale = 2, .progress = on_progress, .user = stderr};
    signal(SIGINT, on_interrupt);

    reel_error error;
    // reel_preset_load takes a file, or a shipped preset's name, in the same way.
    reel_preset *preset = reel_preset_parse("ball.yaml", ball, &error);
    const bool done = preset && reel_preset_set(preset, "g=0.8", &error) && drag(preset, &error) &&
                      reel_render(preset, &path, 1, &options, &error);
    reel_preset_free(preset);
    fprintf(stderr, "\r%s%s\n", done ? "wrote " : "", done ? path : error.message);
    return done ? 0 : 1;
}
