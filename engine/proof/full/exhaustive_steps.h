// Writes what exhaustive.h proves as the steps of a certificate, where a mark never hurts.
#ifndef TTT_PROOF_FULL_EXHAUSTIVE_STEPS_H
#define TTT_PROOF_FULL_EXHAUSTIVE_STEPS_H

#include "proof/full/bitmask_steps.h"

// Returns the step for the position, which is a pass unless the walk's side is the mover, or 0 if
// the budget is spent. `sweeps` is what to allow for a pairing of that first position.
StepNumber exhaustive_write(const ProofWalk *walk, Side mover, int sweeps);

#endif
