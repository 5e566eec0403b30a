// A rough measure of each cell that needs no search and suits any k.
#ifndef TTT_EVAL_LINE_POTENTIAL_H
#define TTT_EVAL_LINE_POTENTIAL_H

#include "rules/board.h"

// Each window that `side` can still fill adds to its cells, four times as much for each mark in it.
// A cell is in at most 104 windows, so one call adds less than 2^57.
void add_line_potential(const Board *board, Side side, uint64_t potential[MAX_CELLS]);

#endif
