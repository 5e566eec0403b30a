// What a search has found: the mover's moves, best first. It is valid at every moment, so a search
// can be reported on or stopped at any node.
#ifndef TTT_PLAY_RANKING_H
#define TTT_PLAY_RANKING_H

#include "rules/board.h"
#include "rules/value.h"

typedef struct {
    int cell;
    Value value; // only what is proved
} RootMove;

typedef struct {
    int depth; // 0 until the heuristic search has finished one
    int count;
    RootMove moves[MAX_CELLS];
} Ranking;

static inline void ranking_choose(Ranking *ranking, int cell, Value value) {
    ranking->moves[0] = (RootMove){cell, value};
    ranking->count = 1;
}

#endif
