#include "window/window.h"

bool window_run(const window_client *client, reel_error *error)
{
    return cli_fail(error, REEL_FAILED,
                    "%s needs a window, and this springreel was built without SDL2; install its headers "
                    "(libsdl2-dev) and build with -Dwindow=enabled, or use 'springreel render'",
                    client->verb);
}
