// The full proof search for any position: it tries every live cell until few enough are left to
// hand the rest to bitmask_search.h.
#ifndef TTT_PROOF_EXHAUSTIVE_H
#define TTT_PROOF_EXHAUSTIVE_H

#include "base/budget.h"
#include "proof/window_counts.h"

// The attacker's aim is to win, and the defender's is not to lose. Returns a cell that achieves
// the mover's aim, or NO_CELL if none does. There must be a free cell, and the mover must have no
// line to finish at once. The answer means nothing if the budget is spent.
int exhaustive_solve(WindowCounts *counts, Side attacker, Side mover, Table *table, Budget *budget);

#endif
