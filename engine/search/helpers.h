// The threads beyond the first. Each searches the same root in an order of its own, and helps only
// through what it leaves in the shared transposition table (lazy SMP).
#ifndef TTT_SEARCH_HELPERS_H
#define TTT_SEARCH_HELPERS_H

#include <stdatomic.h>

#include "search/ranking.h"
#include "search/transposition.h"

typedef struct Helper Helper;

// All zero is a team of none.
typedef struct {
    int count, running;
    Helper *each;
    // What they work on:
    const Board *board;
    const Query *query;
    TranspositionTable *table;
    atomic_bool stop;
} Helpers;

// On failure the team is unchanged.
bool helpers_reserve(Helpers *helpers, int count);

// Starts as many as the system allows. What they are given must last until helpers_stop.
void helpers_start(Helpers *helpers, const Board *board, const Query *query,
                   TranspositionTable *table);

// Waits for them, and returns the nodes that they searched.
uint64_t helpers_stop(Helpers *helpers);

#endif
