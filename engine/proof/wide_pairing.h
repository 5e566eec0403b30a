// A plainer search for a pairing than pairing.h's, for a board with any number of live cells.
#ifndef TTT_PROOF_WIDE_PAIRING_H
#define TTT_PROOF_WIDE_PAIRING_H

#include "proof/window_counts.h"

// Whether it found one, in which case the attacker cannot win, whoever is to move.
bool wide_pairing_exists(const WindowCounts *counts, Side attacker);

#endif
