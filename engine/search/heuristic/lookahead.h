// The heuristic search, for positions that cannot be proved.
#ifndef TTT_SEARCH_HEURISTIC_LOOKAHEAD_H
#define TTT_SEARCH_HEURISTIC_LOOKAHEAD_H

#include "rules/board.h"
#include "search/budget.h"
#include "search/table.h"

// Chooses a move in an unfinished game. It searches deeper and deeper until the budget is spent,
// it sees who wins or only one move makes sense. Even with no budget it wins in one and blocks.
int lookahead_move(const Board *board, uint64_t seed, Table *table, Budget *budget);

#endif
