// The moves of the position being searched, with what the heuristic search and the solver have each
// found about them.
#ifndef TTT_SEARCH_ROOT_H
#define TTT_SEARCH_ROOT_H

#include "search/ranking.h"
#include "search/tactics.h"

enum { UNSCORED = -WIN_SCORE };

typedef struct {
    RankedMove ranked;
    int estimate;   // the heuristic search's score, or UNSCORED for a move that it ranks too low
    bool is_final;  // the solver has nothing to add
    bool is_traced; // the line is the proof's
} RootMove;

// The *open* moves are those that the heuristic search still compares: the unproved and the drawn,
// or all if all are lost. They come first in `order`, by estimate, and the first `top` of them are
// the *favourites*.
typedef struct {
    int top;
    int depth;
    Value ceiling;  // it is proved that no move is worth more
    bool is_forced; // all moves but one lose by force
    int count, open;
    RootMove *order[MAX_CELLS];
    RootMove moves[MAX_CELLS];
} Root;

// Lists the query's moves, the most promising first. `position` is that of the board.
void root_init(Root *root, const Board *board, Position *position, const Query *query,
               uint64_t seed);

// NULL if the query leaves the cell out.
RootMove *root_find(Root *root, int cell);

// Restores the order after estimates or values have changed. Equal moves stay as they were.
void root_sort(Root *root);

static inline int root_favourites(const Root *root) {
    return root->open < root->top ? root->open : root->top;
}

void root_rank(const Root *root, Ranking *ranking);

#endif
