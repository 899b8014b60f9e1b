// Prints the milliseconds that the library's player takes for a frame. OUTPUT is not used.
#include "driver.h"

int main(int argc, char **argv)
{
    reel_error error;
    reel_options options;
    reel_preset *preset = load_case(argc, argv, &options);
    reel_player *player = reel_player_new(preset, &options, &error);
    require(player, &error);
    const reel_player_info info = reel_player_get_info(player);
    const int count = (int)(info.duration * info.fps);
    const double start = seconds_on(CLOCK_MONOTONIC);
    for (int index = 0; index < count; index++)
        require(reel_player_frame_at(player, index / info.fps, &(reel_frame){0}, &error), &error);
    printf("%f\n", (seconds_on(CLOCK_MONOTONIC) - start) * 1000 / count);
    reel_player_free(player);
    reel_preset_free(preset);
    return 0;
}
