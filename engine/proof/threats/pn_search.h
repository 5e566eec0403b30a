// Proves wins on a board of any size, where a mark never hurts. It only ever proves that the
// attacker wins; finding nothing proves nothing.
#ifndef TTT_PROOF_THREATS_PN_SEARCH_H
#define TTT_PROOF_THREATS_PN_SEARCH_H

#include "proof/prover.h"

// The mover, if it is the defender, must have no line to finish at once.
typedef struct {
    Side attacker, mover;
    int most_plies; // or ANY_PLIES
} Quarry;

// Goes on with the search of the prover's position, until it has a lemma, the budget is spent, or
// it has nothing left to try, which leaves `outlook` HOPELESS. A lemma lasts until the next search.
Lemma *best_first_search(Prover *prover, Quarry quarry, Budget *budget, Cost *outlook);

// The lemma that an earlier search found, or NULL.
Lemma *best_first_lemma(const Prover *prover, Quarry quarry);

#endif
