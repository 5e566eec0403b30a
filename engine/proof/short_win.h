// Wins within a few moves, by a search that misses none and needs no table.
#ifndef TTT_PROOF_SHORT_WIN_H
#define TTT_PROOF_SHORT_WIN_H

#include "proof/window_counts.h"

enum { SHORT_MOVES = 3, SHORT_PLIES = 2 * SHORT_MOVES - 1 };

// With the attacker to move: the plies of the quickest win of up to SHORT_MOVES moves, whose first
// is put in `cell`, or 0 if there is none.
int short_win(WindowCounts *counts, Side attacker, int *cell);

#endif
