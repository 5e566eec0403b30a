// Judges each move of a game.
#ifndef TTT_COACH_REVIEW_H
#define TTT_COACH_REVIEW_H

#include "rules/game.h"
#include "search/best.h"

typedef enum { GRADE_GOOD, GRADE_MISTAKE, GRADE_BLUNDER } Grade;

typedef struct {
    Grade grade;
    int score;  // the move's expected result
    int better; // the best move found, or the move itself if it was good
} Judgement;

// Fills one judgement for each move. A budget without limits gets a tenth of DEFAULT_NODES a move.
// A move that the budget does not reach is good, and scores 0.
void review_game(SearchContext *search, const Game *game, Budget *budget, Judgement judgements[]);

#endif
