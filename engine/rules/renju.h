// The moves that renju forbids the side that went first, as the Renju International Federation
// defines them.
#ifndef TTT_RULES_RENJU_H
#define TTT_RULES_RENJU_H

#include "rules/board.h"

enum { RENJU_K = 5 };

typedef enum { FOUL_NONE, FOUL_OVERLINE, FOUL_DOUBLE_FOUR, FOUL_DOUBLE_THREE } Foul;

// What a mark of `side` in this free cell would be. It is FOUL_NONE under the other rules, for the
// side that went second, and for a move that makes five.
Foul renju_foul(const Board *board, int cell, Side side);

// Adds to `scope`, which has a bit for each cell, those that decide whether this one is a foul of
// the restricted side. Returns whether that took a look at the moves that would follow two threes.
// If not, more marks of the other side cannot make a foul of it.
bool renju_scope(const Board *board, int cell, uint64_t scope[]);

#endif
