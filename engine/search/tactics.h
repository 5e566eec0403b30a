// Forced wins: those that show in the patterns, and victory by continuous fours (VCF), in which
// every reply is the block of a four.
#ifndef TTT_SEARCH_TACTICS_H
#define TTT_SEARCH_TACTICS_H

#include "base/budget.h"
#include "eval/position.h"
#include "search/transposition.h"

// A win scores WIN_SCORE less the ply of its last move, so anything from SURE_WIN up is one.
enum { WIN_SCORE = 30000, SURE_WIN = WIN_SCORE - 2 * MAX_PLY, UNDECIDED = 0 };

static inline int win_in(const Position *position, int plies) {
    return WIN_SCORE - position->ply - plies;
}

// The mover's score if the threats on the board decide the game, or else UNDECIDED.
int tactics_verdict(const Position *position);

// The cell that blocks the four which `side` would make at this spot.
int tactics_block(const Position *position, Side side, int spot);

// In both VCF searches the opponent must have no four to finish.
typedef struct {
    int score; // the mover's, or UNDECIDED if no run was found
    int first; // the spot that a winning run starts with
} VcfResult;

// Tries only fours that each lead on to the next.
VcfResult vcf_likely(Position *position, Budget *budget);

// Tries every four in every order, within a limit, and notes dead ends in the table.
VcfResult vcf_full(Position *position, TranspositionTable *table, Budget *budget);

#endif
