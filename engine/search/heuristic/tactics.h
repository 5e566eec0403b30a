// Wins that need no judgement: those that show in the patterns, and those by a run of fours.
#ifndef TTT_SEARCH_HEURISTIC_TACTICS_H
#define TTT_SEARCH_HEURISTIC_TACTICS_H

#include "search/budget.h"
#include "search/heuristic/position.h"

// A win scores WIN_SCORE less the ply of its last move, so anything from SURE_WIN up is one.
enum { WIN_SCORE = 30000, SURE_WIN = WIN_SCORE - 2 * MAX_PLY, UNDECIDED = 0 };

// The mover's score if the threats on the board decide the game, or else UNDECIDED.
int tactics_verdict(const Position *position);

// The mover's score if it finds a win in which every move makes a four, or else UNDECIDED. The
// opponent must have no four to finish.
int tactics_run_of_fours(Position *position, Budget *budget);

// The cell that blocks the four which `side` would make at this spot.
int tactics_block(const Position *position, Side side, int spot);

#endif
