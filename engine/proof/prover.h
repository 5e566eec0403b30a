// What every method of proof works with, and the threads that it may work on.
#ifndef TTT_PROOF_PROVER_H
#define TTT_PROOF_PROVER_H

#include "base/budget.h"
#include "proof/full/search.h"
#include "proof/threats/heuristic.h"
#include "proof/threats/tree.h"

// What one thread has to itself.
typedef struct {
    WindowCounts counts;
    Heuristic heuristic;
} ProofWorker;

typedef struct ProofHelper ProofHelper;

// All zero is one with no helpers, which has not been started.
typedef struct {
    Board start;
    Table *table;
    Tree tree;
    int helper_count; // threads beyond the first
    ProofHelper *helpers;
    BusyTable *busy; // NULL without helpers
    ProofWorker worker;
} Prover;

// Whether the proof-number search is likelier to find a win than the full search is to finish.
bool suits_threats(const WindowCounts *counts);

// Forgets all earlier work, and clears the table.
void prover_start(Prover *prover, const Board *board, Table *table);

// Without the memory for them, it returns false and has none.
bool prover_set_helpers(Prover *prover, int count);

// `is_first` tells the caller's own thread, whose result is the one that counts. The others help
// through the table and the tree, and their budgets end when it returns.
typedef void ProofJob(void *context, ProofWorker *worker, Budget *budget, bool is_first);

// Runs the job on the position of the prover's own worker, on all threads if the budget is worth
// it. They share its nodes, so the job may run out although the budget is not spent afterwards.
void prover_run(Prover *prover, ProofJob *job, void *context, Budget *budget);

#endif
