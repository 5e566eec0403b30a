// The level `best`: proof where that is in reach, and otherwise the strongest guess.
#ifndef TTT_SEARCH_BEST_H
#define TTT_SEARCH_BEST_H

#include "rules/board.h"
#include "search/budget.h"
#include "search/table.h"

int best_move(const Board *board, uint64_t seed, Table *table, Budget *budget);

#endif
