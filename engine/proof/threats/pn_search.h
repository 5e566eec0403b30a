// Proof-number search for wins on a board of any size, under any rule. It only ever proves that the
// attacker wins; finding nothing proves nothing.
#ifndef TTT_PROOF_THREATS_PN_SEARCH_H
#define TTT_PROOF_THREATS_PN_SEARCH_H

#include "proof/prover.h"

// To prove that `attacker` wins. If the defender is the mover, it must have no line to finish.
typedef struct {
    Side attacker, mover;
    int most_plies; // or ANY_PLIES
} PnGoal;

// Goes on with the search of the prover's position, and sets `pn` to the root's proof number.
// Returns a lemma, which lasts until the next search. Returns NULL if the budget is spent, or if
// nothing is left to try, in which case `pn` is PN_INFINITE.
Lemma *pn_search(Prover *prover, PnGoal goal, Budget *budget, ProofNumber *pn);

// The lemma that an earlier search found, or NULL.
Lemma *pn_find_lemma(const Prover *prover, PnGoal goal);

#endif
