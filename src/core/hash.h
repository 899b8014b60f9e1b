// A quick 64-bit hash, for seeded randomness and for noticing what changed.
#pragma once

#include <stdint.h>
#include <string.h>

static inline uint64_t reel_hash(uint64_t hash, uint64_t value)
{
    // The constants are SplitMix64's.
    hash = (hash ^ value) + 0x9E3779B97F4A7C15U;
    hash = (hash ^ (hash >> 30)) * 0xBF58476D1CE4E5B9U;
    hash = (hash ^ (hash >> 27)) * 0x94D049BB133111EBU;
    return hash ^ (hash >> 31);
}

static inline uint64_t reel_hash_number(uint64_t hash, double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return reel_hash(hash, bits);
}

static inline uint64_t reel_hash_text(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = reel_hash(hash, (unsigned char)*text);
    return reel_hash(hash, 0);
}

/// From 0 up to, but not including, 1.
static inline double reel_hash_unit(uint64_t hash)
{
    return (double)(hash >> 11) * 0x1p-53;
}
