// A plainer search for a pairing than pairing.h's, for a board with any number of live cells.
#ifndef TTT_SEARCH_PROOF_WIDE_PAIRING_H
#define TTT_SEARCH_PROOF_WIDE_PAIRING_H

#include "search/proof/tally.h"

// Whether it found one, in which case the attacker cannot win, whoever is to move.
bool wide_pairing_exists(const Tally *tally, Side attacker);

#endif
