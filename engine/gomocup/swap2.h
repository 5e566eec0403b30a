// The Swap2 opening. One side puts down three stones, and the other takes a colour, or adds two and
// leaves that choice to the first. Adding two gives the choice away, so the engine never does.
#ifndef TTT_GOMOCUP_SWAP2_H
#define TTT_GOMOCUP_SWAP2_H

#include "gomocup/match.h"

enum { SWAP2_STONES = 3, SWAP2_MOST_STONES = 5 };

typedef struct {
    int cells[SWAP2_STONES]; // black, white, black
    int imbalance;
} Opening;

// These two are the whole of a turn. They return false if they refuse; and their result is not to
// be sent if the session is leaving.

// Finds three stones that favour neither colour, and makes them the match's, with black its own.
bool swap2_propose(Match *match, Opening *opening);

// For stones with white to move: gives white's best move, or NO_CELL if black stands better.
bool swap2_choose(Match *match, const Stones *stones, int *move);

// Answers SWAP2BOARD, whose stones are listed with black as the opponent's.
ListHandler swap2_answer;

#endif
