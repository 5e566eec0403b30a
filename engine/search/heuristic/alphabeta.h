// One pass of the heuristic search: a selective principal-variation search.
#ifndef TTT_SEARCH_HEURISTIC_ALPHABETA_H
#define TTT_SEARCH_HEURISTIC_ALPHABETA_H

#include "search/budget.h"
#include "search/heuristic/position.h"
#include "search/table.h"

typedef struct {
    Position position;
    Table *table;
    Budget *budget;
    int best_move;                 // a spot, in the first position
    int16_t history[2][MAX_SPOTS]; // urge earned by being the best move elsewhere
} Search;

void alphabeta_init(Search *search, const Board *board, Table *table, Budget *budget);

// Scores the first position, in which neither side may have a four to finish. It tries best_move
// first, and replaces it as soon as another proves better. Once the budget is spent, the score
// means nothing.
int alphabeta(Search *search, int plies, int alpha, int beta);

#endif
