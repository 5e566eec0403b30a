// The full proof search, for a position with few enough live cells to fit a machine word.
#ifndef TTT_PROOF_BITMASK_SEARCH_H
#define TTT_PROOF_BITMASK_SEARCH_H

#include "base/budget.h"
#include "base/table.h"
#include "proof/live_cells.h"

// The attacker's aim is to win, and the defender's is not to lose. Returns cells, any of which
// achieves the mover's aim, or 0 if none does. The mover must have no line to finish at once.
// The answer means nothing if the budget is spent.
Cells bitmask_solve(const LiveCells *live, Side attacker, Side mover, Table *table, Budget *budget);

#endif
