// How long to think in a Gomocup match, from what the manager has said about time.
#ifndef TTT_GOMOCUP_CLOCK_H
#define TTT_GOMOCUP_CLOCK_H

#include "base/budget.h"

// In milliseconds. Each limit may be NO_LIMIT.
typedef struct {
    uint64_t turn;
    uint64_t match;
    uint64_t left;      // as the manager last said, less what was used since
    uint64_t used;      // in this game
    uint64_t increment; // as announced, which only Yixin-Board does
    uint64_t gains[2];  // by how much `left` rose after each of the last two moves
    bool is_fresh;      // no move has been made since the manager gave `left`
} MatchClock;

void match_clock_set_left(MatchClock *clock, uint64_t left);

// The time left may come just before the start of the game that it is for.
void match_clock_new_game(MatchClock *clock);

// At least 1, or NO_LIMIT if nothing limits the time.
uint64_t match_clock_allowance(const MatchClock *clock, int free_cells);

void match_clock_charge(MatchClock *clock, uint64_t milliseconds);

#endif
