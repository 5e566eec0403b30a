// The full proof search for any position: it tries every live cell until few enough are left to
// hand the rest to duel.h.
#ifndef TTT_SEARCH_PROOF_EXHAUSTIVE_H
#define TTT_SEARCH_PROOF_EXHAUSTIVE_H

#include "search/budget.h"
#include "search/proof/tally.h"

// The attacker's aim is to win, and the defender's is not to lose. Returns a cell that achieves
// the mover's aim, or NO_CELL if none does. There must be a free cell, and the mover must have no
// line to finish at once. The answer means nothing if the budget is spent.
int exhaustive_solve(Tally *tally, Side attacker, Side mover, Table *table, Budget *budget);

#endif
