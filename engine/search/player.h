// The computer player's levels.
#ifndef TTT_SEARCH_PLAYER_H
#define TTT_SEARCH_PLAYER_H

#include "rules/board.h"
#include "search/budget.h"
#include "search/table.h"

typedef enum { LEVEL_RANDOM, LEVEL_EASY, LEVEL_MEDIUM, LEVEL_BEST } Level;

// Chooses a free cell in an unfinished game, however soon the budget ends. A budget without limits
// gets a fixed number of nodes. Only LEVEL_BEST needs a table with memory.
int player_choose(const Board *board, Level level, uint64_t seed, Table *table, Budget *budget);

#endif
