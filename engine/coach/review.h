// Judges each move of a game.
#ifndef TTT_COACH_REVIEW_H
#define TTT_COACH_REVIEW_H

#include "rules/game.h"
#include "search/best.h"

typedef enum { GRADE_UNKNOWN, GRADE_GOOD, GRADE_MISTAKE, GRADE_BLUNDER } Grade;

// Scores are the mover's expected result.
typedef struct {
    Grade grade;
    int score;
    int rival; // the best other move, or NO_CELL
    int rival_score;
    bool is_only_move;   // it holds or wins, and it is proved that no other does
    bool is_last_chance; // the side that ends up lost was not yet lost before it
} Judgement;

static inline bool is_fault(const Judgement *judgement) {
    return judgement->grade >= GRADE_MISTAKE;
}

// Fills one judgement for each move, whatever the seed. A budget without limits gets a tenth of
// DEFAULT_NODES a move, and is exact where few cells are free.
void review_game(SearchContext *search, const Game *game, Budget *budget, Judgement judgements[]);

// The index of the move that mattered most, or -1 if none went wrong. One of the learner's comes
// first, unless that is NO_SIDE.
int review_key_move(const Game *game, const Judgement judgements[], Side learner);

#endif
