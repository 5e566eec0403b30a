// Pairing strategies. If every open line of the attacker holds one of a set of disjoint pairs of
// cells, the defender answers each cell with its partner and no line is ever filled. The attacker
// can make no threat that is not met at once, and the defender's own lines can only end the game
// sooner, in the defender's favour.
#ifndef TTT_PROOF_FULL_PAIRING_H
#define TTT_PROOF_FULL_PAIRING_H

#include "base/budget.h"
#include "proof/full/lines.h"
#include "proof/window_counts.h"

typedef struct {
    Cells avoid; // a pairing answers every attack outside its cells, so it should leave these out
    Cells cells; // ALL_CELLS until one is found
    int count;
    Cells pair[CELL_BITS / 2];
} Pairing;

static inline void pairing_init(Pairing *pairing, Cells avoid) {
    pairing->avoid = avoid;
    pairing->cells = ALL_CELLS;
}

// Returns 0 if it found a pairing, and only then fills `pairing` in. Otherwise returns roughly how
// many cells were missing, which measures how far the defender is from safety.
int pairing_shortfall(const Lines *lines, Pairing *pairing);

// For a search that asks at each of its nodes, and for one that asks once.
enum { FEW_SWEEPS = 12, MANY_SWEEPS = 100000 };

// For any number of live cells. Returns whether it found one, in which case the attacker cannot
// win, whoever is to move, and `pairs` has the two cells of one pair after another. More sweeps
// only make it go on for longer.
bool wide_pairing_find(const WindowCounts *counts, Side attacker, int sweeps, Budget *budget,
                       MoveList *pairs);

#endif
