// Makes puzzles: positions in which the mover wins in N moves and no fewer, and in which just one
// first move wins within N.
#ifndef TTT_COACH_PUZZLE_H
#define TTT_COACH_PUZZLE_H

#include "base/budget.h"
#include "rules/board.h"

enum { MAX_PUZZLE_MOVES = 7 };

typedef enum {
    PUZZLE_MADE,
    PUZZLE_IMPOSSIBLE, // it is proved that the board has none
    PUZZLE_NOT_FOUND,
    PUZZLE_STOPPED,
    PUZZLE_NO_MEMORY,
} PuzzleStatus;

// Takes an empty board with x to move, and fills it. The seed alone decides how: the budget must
// have no limits, and serves to count nodes and to stop.
PuzzleStatus puzzle_make(Board *board, int moves, uint64_t seed, Budget *budget);

#endif
