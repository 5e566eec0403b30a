// Judges answers to a puzzle, or to a position that is set for practice, and gives clues. All of it
// takes an unfinished game.
#ifndef TTT_COACH_EXERCISE_H
#define TTT_COACH_EXERCISE_H

#include "coach/words.h"
#include "proof/mate.h"

// A goal is to win within a number of the mover's own moves, or one of these.
enum { GOAL_BEST_MOVE = 0, GOAL_ANY_WIN = MAX_MATE_MOVES + 1 };

typedef struct {
    Coach *coach;
    MateSearch *mates;
    const Board *board;
    int goal;
    bool is_first_move; // of a puzzle, where a slower win will not do
} Exercise;

typedef enum { VERDICT_WRONG, VERDICT_SLOW, VERDICT_RIGHT, VERDICT_SOLVED } Verdict;

typedef struct {
    Verdict verdict;
    int defence; // for VERDICT_RIGHT: the answer that holds out longest,
    int goal;    // and the goal after it
} Marking;

// The quickest win that can be proved, as a goal; or GOAL_BEST_MOVE if there is none.
int exercise_find_goal(const Exercise *exercise);

// States the goal. `played` is the move that went wrong in the game, or NO_CELL.
void tell_goal(const Exercise *exercise, int played);

// Judges a legal cell, and says why.
Marking exercise_try(const Exercise *exercise, int cell);

// Step 1 says what to look for, 2 where, and 3 names the move. Returns that move.
enum { CLUE_STEPS = 3 };
int exercise_clue(const Exercise *exercise, int step);

#endif
