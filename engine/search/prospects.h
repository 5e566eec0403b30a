// A rough measure of each cell that needs no search and suits any k.
#ifndef TTT_SEARCH_PROSPECTS_H
#define TTT_SEARCH_PROSPECTS_H

#include "rules/board.h"

// Each window that `side` can still fill adds to its cells, four times as much for each mark in it.
// A cell is in at most 104 windows, so one call adds less than 2^57.
void add_prospects(const Board *board, Side side, uint64_t prospects[MAX_CELLS]);

#endif
