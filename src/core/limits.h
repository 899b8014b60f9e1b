// The limits that the manual states. Input past one is refused before any work.
#pragma once

enum {
    REEL_MAX_PRESET_BYTES = 8 << 20,
    REEL_MAX_DEPTH = 64,
    REEL_MAX_NODES = 1000000,
    REEL_MAX_BODIES = 100000,
    REEL_MAX_SCENES = 10000,
    REEL_MAX_SLOTS = 32 << 20, ///< 256 MB of doubles: two states and the overlays' memory then fit in 1 GB.
    REEL_MAX_SIDE = 8192,
    REEL_MAX_FPS = 240,
    REEL_MAX_TICK_RATE = 1000,
    REEL_MAX_SECONDS = 2 * 60 * 60,
    REEL_MAX_RECORDING_BYTES = 256 << 20,
    REEL_MAX_JOBS = 100000,
};
