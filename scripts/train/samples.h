// Turns games into what the network should say of each position.
#ifndef TTT_TRAIN_SAMPLES_H
#define TTT_TRAIN_SAMPLES_H

#include "games.h"

// A side's accumulator has this row so many times. The rows of links follow those of crossings.
typedef struct {
    uint16_t row, times;
} RowCount;

// One block of memory, so that it can be fetched ahead.
typedef struct {
    float target; // the mover's share of the point
    bool is_restricted[ROLES];
    int best;       // the index of the searched move
    int move_count; // 0 if the search had no preference worth learning
    int row_counts[ROLES];
    RowCount *rows[ROLES];
    MoveFeatures moves[];
} Sample;

typedef struct {
    Sample **items;
    size_t count, capacity;
} Samples;

// The crossings that have no TWO or better come first, and cover the empty parts of a board. They
// add nothing to the accumulators, so a position is worth the same on a board of any size.
enum { BACKGROUND_CROSSINGS = CROSSINGS_OF(PATTERN_TWO) };

void samples_load(Samples *samples, const char *path, Random *random);

void samples_release(Samples *samples);

#endif
