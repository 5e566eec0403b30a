// One pass of the heuristic search: a selective principal-variation search.
#ifndef TTT_SEARCH_ALPHABETA_H
#define TTT_SEARCH_ALPHABETA_H

#include "base/budget.h"
#include "eval/position.h"
#include "search/history.h"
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
    int noise; // each root move scores a random amount more, less than this
    uint64_t noise_seed;
    History history;
    Variation pv[MAX_PLY + 1]; // the principal variation from each ply on
} Worker;

// The seed gives each move a little history, which varies the games. There is no noise at first.
void alphabeta_init(Worker *worker, const Board *board, uint64_t seed, TranspositionTable *table,
                    Budget *budget);

// Searches the root: the move `first`, which may be a pass, then those of `others` that the move
// picker offers. None may finish a line. The last move that raised alpha is left in pv[0] with its
// line, which is empty if none did. If the budget runs out, both pv[0] and the score come from the
// moves that were finished. The depth is in plies.
int alphabeta(Worker *worker, int first, const SpotSet *others, int depth, int alpha, int beta);

#endif
