// Writes a lemma, and all that it rests on, as the steps of a certificate.
#ifndef TTT_PROOF_THREATS_LEMMA_STEPS_H
#define TTT_PROOF_THREATS_LEMMA_STEPS_H

#include "proof/threats/lemma.h"

// Returns the lemma's own step, or 0 if the budget is spent. A tree's lemmas can be written once.
StepNumber lemma_write(Lemma *lemma, Side attacker, Certificate *certificate, Budget *budget);

#endif
