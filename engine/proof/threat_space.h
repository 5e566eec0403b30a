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

typedef struct {
    int plies; // the attacker wins within this many; 0 if no win was found
    int cell;  // the first move, if it is the attacker's
} ThreatWin;

// Looks for a win within `most_plies`, or of any length if that is 0. The mover must have no line
// to finish at once.
ThreatWin threat_space_search(WindowCounts *counts, Side attacker, Side mover, int effort,
                              int most_plies, Table *table, Budget *budget);

#endif
