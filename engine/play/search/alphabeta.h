// One pass of the heuristic search: a selective principal-variation search.
#ifndef TTT_PLAY_SEARCH_ALPHABETA_H
#define TTT_PLAY_SEARCH_ALPHABETA_H

#include "base/budget.h"
#include "base/table.h"
#include "eval/position.h"

typedef struct {
    Position position;
    Table *table;
    Budget *budget;
    int best_move;                 // a spot, in the first position
    int16_t history[2][MAX_SPOTS]; // policy earned by being the best move elsewhere
} Worker;

void alphabeta_init(Worker *worker, const Board *board, Table *table, Budget *budget);

// Scores the first position, in which neither side may have a four to finish. It tries best_move
// first, and replaces it as soon as another proves better. Once the budget is spent, the score
// means nothing.
int alphabeta(Worker *worker, int plies, int alpha, int beta);

#endif
