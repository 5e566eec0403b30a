// The question of what one position is worth, worked at in rounds that double in length. No one
// method suits every position, so each round gives all of them a turn; the table carries what they
// finish over to the next.
#ifndef TTT_PROOF_SCHEDULE_H
#define TTT_PROOF_SCHEDULE_H

#include "base/budget.h"
#include "proof/window_counts.h"
#include "rules/value.h"

// All zero is a question not yet begun.
typedef struct {
    Value value;     // for the mover; VALUE_UNKNOWN until it is proved
    int move;        // keeps the value
    bool cannot_win; // proved of the mover
    int effort[2];   // by attacker: the threat-space effort to try next
    uint64_t spent_nodes;
    int plies;     // the winner finishes within this many; 0 if no bound is known
    bool is_final; // no quicker win is in reach
    int quicker_effort;
    uint64_t quicker_nodes;
} Schedule;

// Runs one more round on an unfinished game, which `counts` holds as it did in the earlier ones.
void schedule_advance(Schedule *schedule, WindowCounts *counts, Side mover, Table *table,
                      Budget *budget);

// Once the value is known: searches until it has a quicker win, or gives up on one.
void schedule_quicken(Schedule *schedule, WindowCounts *counts, Side mover, Table *table,
                      Budget *budget);

#endif
