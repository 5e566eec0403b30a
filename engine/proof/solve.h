// Proves what a position, or each move in it, is worth.
#ifndef TTT_PROOF_SOLVE_H
#define TTT_PROOF_SOLVE_H

#include "base/budget.h"
#include "base/table.h"
#include "rules/board.h"
#include "rules/value.h"

typedef struct {
    Value value;
    int move; // keeps the value; NO_CELL if that is unknown
    // For a win or a loss: the winner can finish within this many plies, whatever the defence. 0 if
    // no bound is known.
    int plies;
    bool is_final; // nothing is left to find: it is a draw, or no quicker win is in reach
} Solution;

// All that follows takes an unfinished game and a table with memory, and leaves unknown what the
// budget did not let it prove.

// The quickest win if it takes three moves or fewer, and else VALUE_UNKNOWN. It misses none.
Solution solve_short(const Board *board);

Solution solve_position(const Board *board, uint64_t seed, Table *table, Budget *budget);

// Sets values[cell], for each free cell, to the value for the mover of playing there. They are
// valid whenever the budget's watcher is called.
void solve_moves(const Board *board, Table *table, Budget *budget, Value values[MAX_CELLS]);

// Work on one position that can be put down and taken up again.
typedef struct Solver Solver;

// NULL if there is no memory.
Solver *solver_new(void);

void solver_free(Solver *solver);

// Forgets all earlier work. The table is the solver's until the next start.
void solver_start(Solver *solver, const Board *board, Table *table);

// Works until the budget is spent or there is news: the value, or after that a quicker win.
Solution solver_advance(Solver *solver, Budget *budget);

// Likewise for the mover playing `cell`, which counts as one of the plies.
Solution solver_advance_move(Solver *solver, int cell, Budget *budget);

// For a move that is proved to win or lose: the play from it on, with the longest defence, as far
// as that is cheaply known. Returns its length, which is at least 1.
int solver_line(Solver *solver, int cell, int16_t line[], int capacity);

#endif
