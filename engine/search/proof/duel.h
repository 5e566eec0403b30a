// The full proof search, for a position with few enough live cells to fit a machine word.
#ifndef TTT_SEARCH_PROOF_DUEL_H
#define TTT_SEARCH_PROOF_DUEL_H

#include "search/budget.h"
#include "search/proof/residue.h"
#include "search/table.h"

// The attacker's aim is to win, and the defender's is not to lose. Returns cells, any of which
// achieves the mover's aim, or 0 if none does. The mover must have no line to finish at once.
// The answer means nothing if the budget is spent.
Cells duel_solve(const Residue *residue, Side attacker, Side mover, Table *table, Budget *budget);

#endif
