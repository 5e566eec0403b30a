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
} Solution;

// Both take an unfinished game and a table with memory, and leave unknown what the budget did not
// let them prove.

Solution solve_position(const Board *board, uint64_t seed, Table *table, Budget *budget);

// Sets values[cell], for each free cell, to the value for the mover of playing there.
void solve_moves(const Board *board, Table *table, Budget *budget, Value values[MAX_CELLS]);

#endif
