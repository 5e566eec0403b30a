// Writes what bitmask_search.h proves as the steps of a certificate. The table has only results, so
// this walks the proof again, and asks the search for each move of the side that achieves its aim.
#ifndef TTT_PROOF_FULL_BITMASK_STEPS_H
#define TTT_PROOF_FULL_BITMASK_STEPS_H

#include "proof/certificate.h"
#include "proof/full/bitmask_search.h"
#include "proof/window_counts.h"

typedef struct {
    WindowCounts *counts;
    Side side; // which has been proved to achieve its aim
    Aim aim;
    Table *table;
    Budget *budget;
    Certificate *certificate;
} ProofWalk;

// In both, `live` is of the position of the counts, and the step is 0 if the budget is spent.

// With the side to move, and no line for it to finish at once.
Citation bitmask_write_move(const ProofWalk *walk, const LiveCells *live);

// With the other side to move, after `move`, or NO_CELL for a pass.
StepNumber bitmask_write_replies(const ProofWalk *walk, const LiveCells *live, int move);

// Steps that may be cited again are kept in the table.
StepNumber walk_recall(const ProofWalk *walk, Signature signature);
void walk_remember(const ProofWalk *walk, Signature signature, StepNumber step, uint64_t work);

#endif
