// The best moves: by proof where that is in reach, and otherwise by the heuristic search.
#ifndef TTT_SEARCH_BEST_H
#define TTT_SEARCH_BEST_H

#include "search/context.h"

// Ranks the moves of an unfinished game. However soon the budget ends, the ranking is full, and has
// any win of three moves or fewer. It returns early once nothing is left to find.
void best_rank(SearchContext *search, const Board *board, const Query *query, Budget *budget,
               Ranking *ranking);

// Ranks the moves exactly, with lines to the end of the game. Returns false if too many cells are
// free, or if half of the budget was not enough. On 3x3 no limit applies, so the move that a seed
// gives there is the same under any.
bool endgame_rank(const Board *board, const Query *query, uint64_t seed, Table *table,
                  Budget *budget, Ranking *ranking);

#endif
