// The level `best`: proof where that is in reach, and otherwise the strongest guess.
#ifndef TTT_PLAY_BEST_H
#define TTT_PLAY_BEST_H

#include "play/ranking.h"
#include "play/search/alphabeta.h"

void best_rank(Worker *worker, const Board *board, uint64_t seed, Table *table, Budget *budget,
               Ranking *ranking);

#endif
