// The computer player's levels.
#ifndef TTT_COACH_LEVELS_H
#define TTT_COACH_LEVELS_H

#include "search/best.h"

// The rungs of the ladder are LEVEL_1 to LEVEL_9.
typedef enum {
    LEVEL_RANDOM,
    LEVEL_EASY,
    LEVEL_MEDIUM,
    LEVEL_BEST,
    LEVEL_1,
    LEVEL_9 = LEVEL_1 + 8,
} Level;

// The others need nothing of the context but its seed.
static inline bool level_searches(Level level) {
    return level >= LEVEL_BEST;
}

// Chooses a move in an unfinished game, however soon the budget ends, and puts it first in the
// context's ranking. It is PASS only if no cell is legal.
int level_choose(SearchContext *search, const Board *board, Level level, Budget *budget);

#endif
