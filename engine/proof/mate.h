// Wins within a given number of moves, as in a chess problem. The search is exact under every rule:
// it misses no such win, so it also proves that there is none.
//
// Moves are counted for the attacker alone, the one that finishes the line included.
#ifndef TTT_PROOF_MATE_H
#define TTT_PROOF_MATE_H

#include "base/budget.h"
#include "rules/board.h"

enum { MAX_MATE_MOVES = 32 };

typedef struct MateSearch MateSearch;

typedef struct {
    int moves; // that the attacker needs; 0 if those allowed are too few
    int cell;
} Mate;

// NULL without memory. It has a small table of its own, so no setting changes its node counts.
MateSearch *mate_new(void);

void mate_free(MateSearch *search);

// All that follows takes an unfinished game, and 1 to MAX_MATE_MOVES moves. Once the budget is
// spent, a win that is reported is still one, but the lack of one means nothing.

// The mover's quickest win.
Mate mate_find(MateSearch *search, const Board *board, int moves, Budget *budget);

// Whether the mover has a win that starts anywhere but in `cell`.
bool mate_has_other(MateSearch *search, const Board *board, int cell, int moves, Budget *budget);

// With the defender to move: the defence that holds out longest, which is PASS if no cell is legal.
Mate mate_defend(MateSearch *search, const Board *board, int moves, Budget *budget);

#endif
