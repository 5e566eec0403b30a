// The question of what one position is worth, worked at in rounds that double in length. No one
// method suits every position, so each round gives all of them a turn; the table carries what they
// finish over to the next.
#ifndef TTT_SEARCH_PROOF_INQUIRY_H
#define TTT_SEARCH_PROOF_INQUIRY_H

#include "search/budget.h"
#include "search/proof/tally.h"

// All zero is a question not yet begun.
typedef struct {
    Value value;     // for the mover; VALUE_UNKNOWN until it is proved
    int move;        // keeps the value
    bool cannot_win; // proved of the mover
    int effort[2];   // by attacker: the threat-space effort to try next
    uint64_t round_nodes;
} Inquiry;

// Runs one more round on an unfinished game, which `tally` holds as it did in the earlier ones.
void inquiry_advance(Inquiry *inquiry, Tally *tally, Side mover, Table *table, Budget *budget);

#endif
