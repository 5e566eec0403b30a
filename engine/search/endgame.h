// Perfect play, distance included, when few cells are left.
#ifndef TTT_SEARCH_ENDGAME_H
#define TTT_SEARCH_ENDGAME_H

#include "base/budget.h"
#include "proof/table.h"
#include "search/ranking.h"

// Ranks the moves exactly, with lines to the end of the game. Returns false if too many cells are
// free, or if half of the budget was not enough. On 3x3 no limit applies, so the move that a seed
// gives there is the same under any.
bool endgame_rank(const Board *board, const Query *query, uint64_t seed, Table *table,
                  Budget *budget, Ranking *ranking);

#endif
