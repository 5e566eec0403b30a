// Proves wins on a board of any size, by moves that each threaten to win if the defender passed.
// It only ever proves that the attacker wins; finding nothing proves nothing.
#ifndef TTT_PROOF_THREAT_SPACE_H
#define TTT_PROOF_THREAT_SPACE_H

#include "base/budget.h"
#include "proof/window_counts.h"

// Effort pays for the attacker's moves, more for the less likely ones. With none, the attacker may
// still play a run of direct threats.
enum { MAX_EFFORT = 31 };

// Whether some window may be near enough to a line to suggest a move.
bool threat_space_has_leads(const WindowCounts *counts);

// In both, the side to move must have no line to finish at once.

// With the attacker to move: a winning cell, or NO_CELL.
int threat_space_win(WindowCounts *counts, Side attacker, int effort, Table *table, Budget *budget);

// With the defender to move: whether every defence loses.
bool threat_space_loss(WindowCounts *counts, Side defender, int effort, Table *table,
                       Budget *budget);

#endif
