// Two searches for forced wins that hold under every rule: short wins, and runs of fours.
#ifndef TTT_PROOF_TACTICS_H
#define TTT_PROOF_TACTICS_H

#include "base/budget.h"
#include "proof/window_counts.h"

// ---- Wins within a few moves, by a search that misses none and needs no table

enum { SHORT_MOVES = 3, SHORT_PLIES = 2 * SHORT_MOVES - 1 };

// With the attacker to move: the plies of the quickest win of up to SHORT_MOVES moves, whose first
// is put in `move`, or 0 if there is none. A forced pass counts as a move.
int short_win(WindowCounts *counts, Side attacker, int *move);

// ---- Victory by continuous fours (VCF)
//
// A four, for any k, is a threat to finish a line with the next move. So every reply is forced.

enum { ANY_PLIES = 2 * MAX_CELLS };

// The play of both sides, to the finished line. Where the last block is a foul, it is listed still.
typedef struct {
    int plies;
    int16_t cell[MAX_CELLS + 1];
} FourRun;

// Both have the attacker to move, and return whether they found a run within `most_plies`.

// Tries a few dozen fours at most, each in line with the one before. It charges the budget, but
// does not stop for it.
bool fours_quick_search(WindowCounts *counts, Side attacker, int most_plies, Budget *budget,
                        FourRun *run);

// Misses none, unless the budget is spent.
bool fours_search(WindowCounts *counts, Side attacker, int most_plies, Table *table, Budget *budget,
                  FourRun *run);

#endif
