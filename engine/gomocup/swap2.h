// Swap2 as managers ask for it. The other side is a program, which would take the better colour if
// it were given the choice, so here the engine never adds two stones.
#ifndef TTT_GOMOCUP_SWAP2_H
#define TTT_GOMOCUP_SWAP2_H

#include "gomocup/match.h"

// These two are the whole of a turn. They return false if they refuse; and their result is not to
// be sent if the session is leaving.

// Finds three stones that favour neither colour, and makes them the match's, with black its own.
bool match_propose_opening(Match *match, int cells[SWAP2_MARKS]);

// For stones with white to move: gives white's best move, or NO_CELL if black stands better.
bool match_choose_colour(Match *match, const Stones *stones, int *move);

// Answers SWAP2BOARD, whose stones are listed with black as the opponent's.
ListHandler swap2_answer;

#endif
