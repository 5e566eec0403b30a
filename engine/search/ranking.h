// What a search is asked, and what it has found.
#ifndef TTT_SEARCH_RANKING_H
#define TTT_SEARCH_RANKING_H

#include "rules/board.h"
#include "rules/value.h"

enum { MAX_LINE_PLIES = 48 };

typedef struct {
    int top;                  // how many of the best moves to rank
    bool excluded[MAX_CELLS]; // legal moves to leave out, which must not be all of them
    bool is_for_play;         // only the choice matters, so a forced move needs no search
    bool prefers_lowest;      // of moves that are exactly equal; otherwise the seed decides
} Query;

// For the side that makes the move.
typedef struct {
    int cell;
    Value value; // only what is proved
    int plies;   // within which the winner can finish, this move included; 0 if not known
    int score;   // the expected result, from -CERTAINTY to CERTAINTY
    int length;  // of the line, which starts with the move
    int16_t line[MAX_LINE_PLIES];
} RankedMove;

// The best moves, best first. It is valid whenever the budget's watcher is called, so a search can
// be reported on or stopped at any node.
typedef struct {
    int depth;     // 0 until the heuristic search has finished one
    Value ceiling; // it is proved that none of the query's moves is worth more
    int count;
    RankedMove moves[MAX_CELLS];
} Ranking;

static inline RankedMove ranked_move(int cell, Value value) {
    return (RankedMove){.cell = cell, .value = value, .length = 1, .line = {(int16_t)cell}};
}

static inline void ranking_clear(Ranking *ranking) {
    ranking->depth = ranking->count = 0;
    ranking->ceiling = VALUE_WIN;
}

#endif
