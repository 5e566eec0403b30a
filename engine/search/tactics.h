// Wins that need neither judgement nor search, because they show in the patterns.
#ifndef TTT_SEARCH_TACTICS_H
#define TTT_SEARCH_TACTICS_H

#include "eval/position.h"

// A win scores WIN_SCORE less the ply of its last move, so anything from SURE_WIN up is one.
enum { WIN_SCORE = 30000, SURE_WIN = WIN_SCORE - 2 * MAX_PLY, UNDECIDED = 0 };

static inline int win_in(const Position *position, int plies) {
    return WIN_SCORE - position->ply - plies;
}

// The mover's score if the threats on the board decide the game, or else UNDECIDED.
int tactics_verdict(const Position *position);

// The cell that blocks the four which `side` would make at this spot.
int tactics_block(const Position *position, Side side, int spot);

#endif
