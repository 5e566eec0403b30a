// What a teacher would say of a game that has been reviewed.
#ifndef TTT_COACH_REMARKS_H
#define TTT_COACH_REMARKS_H

#include "coach/review.h"
#include "coach/words.h"

// Starts with the key move, unless that is -1, and then goes through the others in order.
void tell_review(Coach *coach, const Game *game, const Judgement judgements[], int key);

// What the other side can do after a move that does not end the game, and how any win would go.
// Each sentence starts with `lead`.
void tell_answer(Coach *coach, const char *lead, const Board *board, int move,
                 const RankedMove *answer);

#endif
