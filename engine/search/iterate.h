// Iterative deepening, with aspiration windows and MultiPV, on one thread or on several.
#ifndef TTT_SEARCH_ITERATE_H
#define TTT_SEARCH_ITERATE_H

#include <stdatomic.h>

#include "search/alphabeta.h"
#include "search/root.h"
#include "search/transposition.h"

// Sets up a worker and its root for a search at depth 0. For play in the opening, the worker gets
// some noise, which varies the games.
void iterate_init(Worker *worker, Root *root, const Board *board, const Query *query, uint64_t seed,
                  TranspositionTable *table, Budget *budget);

// Gives its static evaluation to each PV move that has no estimate. It needs no budget.
void iterate_estimate(Worker *worker, Root *root);

// Searches the next depth, or as much of it as the budget allows. For play, a move that is found to
// lose like all the others stays first: its refutation was the hardest to find.
void iterate_deepen(Worker *worker, Root *root);

// Whether a deeper search could change an estimate.
bool iterate_has_work(const Worker *worker, const Root *root);

// Lazy SMP: each thread beyond the first searches the same root in an order of its own, and helps
// through what it leaves in the shared transposition table, and by its vote.
typedef struct SmpThread SmpThread;

// All zero is a pool of none.
typedef struct {
    int count, running;
    SmpThread *threads;
    // What they work on:
    const Board *board;
    const Query *query;
    TranspositionTable *table;
    atomic_bool stop;
} SmpPool;

// Makes room for so many threads, and for none frees it. On failure the pool is unchanged.
bool smp_reserve(SmpPool *pool, int count);

// Starts as many as the system allows. What they are given must last until smp_stop.
void smp_start(SmpPool *pool, const Board *board, const Query *query, TranspositionTable *table);

// Waits for them, lets them vote on the first thread's root, and returns the nodes that they
// searched.
uint64_t smp_stop(SmpPool *pool, Root *root);

#endif
