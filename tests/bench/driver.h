// What the benchmark's programs share. Each is run as: PROGRAM PRESET OUTPUT WIDTH [NAME=VALUE]...
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "springreel.h"

static inline double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline void require(bool succeeded, const reel_error *error)
{
    if (!succeeded) {
        fprintf(stderr, "%s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

static inline reel_preset *load_case(int argc, char **argv, reel_options *options)
{
    reel_error error = {.message = "usage: PROGRAM PRESET OUTPUT WIDTH [NAME=VALUE]..."};
    require(argc >= 4, &error);
    reel_preset *preset = reel_preset_load(argv[1], &error);
    require(preset, &error);
    for (int i = 4; i < argc; i++)
        require(reel_preset_set(preset, argv[i], &error), &error);
    *options = (reel_options){.width = (int)strtol(argv[3], NULL, 10)};
    return preset;
}

static inline void render_case(int argc, char **argv)
{
    reel_error error;
    reel_options options;
    reel_preset *preset = load_case(argc, argv, &options);
    require(reel_render(preset, (const char *const *)&argv[2], 1, &options, &error), &error);
    reel_preset_free(preset);
}
