// One pass of the heuristic search: a selective principal-variation search.
#ifndef TTT_SEARCH_ALPHABETA_H
#define TTT_SEARCH_ALPHABETA_H

#include "base/budget.h"
#include "eval/position.h"
#include "search/transposition.h"

typedef struct {
    int length;
    int16_t spots[MAX_PLY];
} Variation;

// What one thread owns.
typedef struct {
    Position position;
    TranspositionTable *table;
    Budget *budget;
    int whim; // the first position's moves each get up to so many points more, by lot
    uint64_t lot;
    int16_t history[2][MAX_SPOTS]; // policy earned by being the best move elsewhere
    int16_t killers[MAX_PLY + 1];  // the last move that cut off a search at each ply
    Variation pv[MAX_PLY + 1];     // the principal variation from each ply on
} Worker;

// The seed stirs the move order a little, which varies the games.
void alphabeta_init(Worker *worker, const Board *board, uint64_t seed, TranspositionTable *table,
                    Budget *budget);

// Scores the first position by the move `first` and the candidates among `others`, none of which
// may finish a line. Leaves the last move that scored above alpha, with its line, in pv[0]. If the
// budget runs out, that is still a searched move, or else empty, and the score is still its own.
int alphabeta(Worker *worker, int first, const SpotSet *others, int plies, int alpha, int beta);

#endif
