// The full proof search for any position: it tries every live cell until few enough are left to
// hand the rest to bitmask_search.h. Under rules where a mark can hurt, it tries every legal one.
#ifndef TTT_PROOF_FULL_EXHAUSTIVE_H
#define TTT_PROOF_FULL_EXHAUSTIVE_H

#include "base/budget.h"
#include "proof/full/claims.h"
#include "proof/window_counts.h"

// The attacker's aim is to win, and the defender's is not to lose. Returns a cell that achieves
// the mover's aim, or NO_CELL if none does. The mover must have a legal move, and no line to finish
// at once. The answer means nothing if the budget is spent. `claims` is NULL on one thread.
int exhaustive_solve(WindowCounts *counts, Side attacker, Side mover, Table *table, Claims *claims,
                     Budget *budget);

// The moves that it tries where a mark never hurts and nobody has a threat.
void exhaustive_moves(const WindowCounts *counts, MoveList *moves);

#endif
