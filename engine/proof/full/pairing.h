// Pairing strategies. If every open line of the attacker holds one of a set of disjoint pairs of
// cells, the defender answers each cell with its partner and no line is ever filled. The attacker
// can make no threat that is not met at once, and the defender's own lines can only end the game
// sooner, in the defender's favour.
#ifndef TTT_PROOF_FULL_PAIRING_H
#define TTT_PROOF_FULL_PAIRING_H

#include "proof/full/lines.h"

typedef struct {
    Cells cells;
    int count;
    Cells pair[CELL_BITS / 2];
} Pairing;

// Returns 0 if it found a pairing, and only then sets `pairing`. Otherwise returns roughly how
// many cells were missing, which measures how far the defender is from safety.
int pairing_shortfall(const Lines *lines, Pairing *pairing);

#endif
