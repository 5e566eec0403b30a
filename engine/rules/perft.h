// Counts every way that a game can go on.
#ifndef TTT_RULES_PERFT_H
#define TTT_RULES_PERFT_H

#include "base/budget.h"
#include "rules/game.h"

typedef struct {
    uint64_t sequences; // of exactly the depth
    uint64_t wins[2];   // by side, within the depth
    uint64_t draws;
} PerftCounts;

// A pass counts as a move, and is made only where no cell is legal. A game that is already over
// counts as one that ended within any depth. The counts are partial if the budget is spent.
PerftCounts perft(const Game *game, int depth, Budget *budget);

#endif
