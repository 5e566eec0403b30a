// The best moves: by proof where that is in reach, and otherwise by the strongest guess.
#ifndef TTT_SEARCH_BEST_H
#define TTT_SEARCH_BEST_H

#include "proof/solve.h"
#include "search/alphabeta.h"
#include "search/helpers.h"
#include "search/root.h"

enum { DEFAULT_NODES = 300000 };

// What the searches work with, which outlives each of them.
typedef struct {
    uint64_t seed;
    Table proofs;
    TranspositionTable transpositions; // whoever starts a search clears or keeps it first
    Solver *solver;
    Worker *worker;
    Root *root;
    Helpers helpers;
} SearchContext;

// Ranks the moves of an unfinished game. However soon the budget ends, the ranking is full, and has
// any win of three moves or fewer. It returns early once nothing is left to find.
void best_rank(SearchContext *search, const Board *board, const Query *query, Budget *budget,
               Ranking *ranking);

#endif
