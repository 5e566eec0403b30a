// A solver too plain to be wrong: it tries every free cell, and shares no search code or win test
// with the engine.
#ifndef TTT_TESTS_NAIVE_SOLVER_H
#define TTT_TESTS_NAIVE_SOLVER_H

#include "rules/board.h"
#include "rules/value.h"

enum { NAIVE_MAX_FREE = 14 };

// Scores each free cell of an unfinished game for the mover: 0 for a draw, and for a win one more
// than the cells that best play leaves free, negated for a loss. Without `distance` it is quicker,
// and gives only the sign. Returns the best score.
int naive_scores(const Board *board, bool distance, int scores[MAX_CELLS]);

// Under any rule, by playing every line out, so only for a few free cells. Returns the plies to the
// end with best play after one of board_legal_moves, negated for a loss, or 0 for a draw.
int naive_outcome(Board *board, int move);

static inline Value value_of_score(int score) {
    return score > 0 ? VALUE_WIN : score < 0 ? VALUE_LOSS : VALUE_DRAW;
}

// For the mover, under any rule. It is quick with up to naive_most_free free cells.
Value naive_value(const Board *board);

static inline int naive_most_free(const Board *board) {
    return board_is_monotone(board) ? 11 : 7;
}

#endif
