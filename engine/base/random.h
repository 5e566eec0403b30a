// Seeded random numbers that are the same on every machine (the SplitMix64 generator).
#ifndef TTT_BASE_RANDOM_H
#define TTT_BASE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

// A one-to-one scrambling in which every input bit reaches every output bit.
static inline uint64_t scramble(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

static inline uint64_t random_next(Random *random) {
    random->state += 0x9E3779B97F4A7C15U;
    return scramble(random->state);
}

// One of 0 to bound - 1. For a bound as small as a board, the remainder's bias is below 2^-54.
static inline int random_below(Random *random, int bound) {
    return (int)(random_next(random) % (uint64_t)bound);
}

#endif
