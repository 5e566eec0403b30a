// What one side's crossings are worth, and how likely they make a cell to be the best move.
#ifndef TTT_EVAL_EVALUATION_H
#define TTT_EVAL_EVALUATION_H

#include "eval/crossing.h"

// A score higher by SCORE_UNIT multiplies the odds of winning by e.
enum { SCORE_UNIT = 200, POLICY_UNIT = 100, MAX_EVALUATION = 6000 };

// Whether the patterns are those of the side to move or of the other.
typedef enum { MOVER, WAITER, ROLES } Role;

// A sum over the free cells, for one side.
typedef struct {
    int worth[ROLES];
} Accumulator;

void accumulator_change(Accumulator *accumulator, Crossing before, Crossing after);

// As the mover sees it. `threats` says how many cells hold each.
int evaluation_points(const Accumulator *accumulator, const int16_t threats[THREATS], Role role);

// `distance` is in king's moves, from the side's last mark.
int evaluation_policy(Crossing crossing, int distance, Role role);

#endif
