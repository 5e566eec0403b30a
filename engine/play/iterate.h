// The heuristic search, for positions that cannot be proved.
#ifndef TTT_PLAY_ITERATE_H
#define TTT_PLAY_ITERATE_H

#include "play/ranking.h"
#include "play/search/alphabeta.h"

// Chooses a move in an unfinished game. It searches deeper and deeper until the budget is spent,
// it sees who wins or only one move makes sense. Even with no budget it wins in one and blocks.
int iterate_move(Worker *worker, const Board *board, uint64_t seed, Ranking *ranking);

#endif
