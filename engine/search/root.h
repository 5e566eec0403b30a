// The root moves: what a search is asked, what the heuristic search and the solver have each found
// about every move, and the ranking that comes of it.
#ifndef TTT_SEARCH_ROOT_H
#define TTT_SEARCH_ROOT_H

#include "rules/board.h"
#include "rules/value.h"
#include "search/tactics.h"

enum { MAX_LINE_PLIES = 48, MAX_DEPTH = 60 };

typedef struct {
    int top;                  // how many of the best moves to rank
    bool excluded[MAX_CELLS]; // legal cells to leave out, which must not be all of them
    bool is_for_play;         // only the choice matters, so a forced move needs no search
    bool prefers_lowest;      // of moves that are exactly equal; otherwise the seed decides
    int most_depth;           // of the heuristic search, which ends it all; 0 for no limit
} Query;

static inline bool query_excludes(const Query *query, int move) {
    return move != PASS && query->excluded[move];
}

// For the side that makes the move. It and its line have PASS only where no cell is legal.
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

enum { UNSCORED = -WIN_SCORE };

typedef struct {
    RankedMove ranked;
    int estimate;   // the heuristic search's score, or UNSCORED for a move that it ranks too low
    bool is_final;  // the solver has nothing to add
    bool is_traced; // the line is the proof's
} RootMove;

// The *open* moves are those that the heuristic search still compares: the unproved and the drawn,
// or all if all are lost. They come first in `order`, by estimate, and the first `top` of them are
// the *PV moves*, which each get a score and a line of their own (MultiPV).
typedef struct {
    int top;
    bool is_for_play;
    int depth;
    Value ceiling;  // it is proved that no move is worth more
    bool is_forced; // there is one move, or all but one lose by force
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

static inline int root_pv_count(const Root *root) {
    return root->open < root->top ? root->open : root->top;
}

// Lets the roots of several threads, all for one query, vote on the best move, and makes the winner
// the first of roots[0]. That one alone has the solver's results, which no vote overrides.
void root_vote(Root *const roots[], int count);

// Fills the ranking from what is known now.
void root_rank(const Root *root, Ranking *ranking);

// For a proved draw: replaces each estimate by how many problems the move sets. A search would
// assume the best defence, find every move equal, and spend its threats at once.
void root_estimate_pressure(const Board *board, Root *root);

// A rough measure of each cell that needs no search and suits any k.
// Each window that `side` can still fill adds to its cells, four times as much for each mark in it.
// A cell is in at most 104 windows, so one call adds less than 2^57.
void add_line_potential(const Board *board, Side side, uint64_t potential[MAX_CELLS]);

#endif
