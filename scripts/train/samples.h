// Turns games into what the network should say of each position.
#ifndef TTT_TRAIN_SAMPLES_H
#define TTT_TRAIN_SAMPLES_H

#include "games.h"

// A side's accumulator has this crossing's row so many times.
typedef struct {
    uint16_t row, times;
} RowCount;

// Its lists follow it in memory, so that it can be fetched ahead.
typedef struct {
    float target; // the mover's share of the point
    Role restricted;
    int best;       // the index of the searched move
    int move_count; // 0 if the search had no preference worth learning
    int threat_count;
    int row_counts[ROLES];
    const RowCount *rows[ROLES];
    uint16_t (*threats)[FEATURES_PER_CELL];
    uint16_t (*moves)[FEATURES_PER_MOVE];
} Sample;

// A sample is hundreds of times the size of its move. So only games are kept, and a few thousand
// at a time are dealt out as samples, shuffled.
enum { DEAL_BYTES = 400 << 20, DEAL_SAMPLES = DEAL_BYTES / 2048 };

typedef struct {
    const TrainingGame *const *games; // those that are still to be dealt
    size_t game_count;
    Random random;
    Position position;
    size_t sample_count, used_bytes;
    const Sample *samples[DEAL_SAMPLES];
    char *memory; // DEAL_BYTES, of which a small fit touches few
} Dealer;

// The dealer must be all zero.
void dealer_init(Dealer *dealer);

void dealer_release(Dealer *dealer);

// The crossings that have no TWO or better come first, and cover the empty parts of a board. They
// add nothing to the accumulators, so a position is worth the same on a board of any size.
enum { BACKGROUND_CROSSINGS = CROSSINGS_OF(PATTERN_TWO) };

size_t samples_in(const TrainingGame *game);

// Returns NULL once the dealer's games are used up. A sample lasts until the next is drawn.
const Sample *dealer_next(Dealer *dealer);

#endif
