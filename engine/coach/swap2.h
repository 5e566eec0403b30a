// How the computer plays the opening swap2, in every dialect. Both need FOR_PLAY.
#ifndef TTT_COACH_SWAP2_H
#define TTT_COACH_SWAP2_H

#include "base/random.h"
#include "rules/game.h"
#include "search/context.h"

// Finds 1 to SWAP2_MARKS further marks, in the order of play, after which neither side is ahead.
void swap2_place(SearchContext *search, const Board *board, int count, Random *random,
                 Budget *budget, int cells[]);

// The side that stands better. The ranking is left with the best move of the side to move.
Choice swap2_choose(SearchContext *search, const Board *board, bool may_add, Budget *budget);

#endif
