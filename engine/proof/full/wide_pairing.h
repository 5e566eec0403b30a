// A search for a pairing (pairing.h) on a board with any number of live cells.
#ifndef TTT_PROOF_FULL_WIDE_PAIRING_H
#define TTT_PROOF_FULL_WIDE_PAIRING_H

#include "base/budget.h"
#include "proof/window_counts.h"

// For a search that asks at each of its nodes, and for one that asks once.
enum { FEW_SWEEPS = 12, MANY_SWEEPS = 100000 };

// Whether it found one, in which case the attacker cannot win, whoever is to move, and `pairs` has
// the two cells of one pair after another. More sweeps only make it go on for longer.
bool wide_pairing_find(const WindowCounts *counts, Side attacker, int sweeps, Budget *budget,
                       MoveList *pairs);

#endif
