// The heuristic search's weights, fitted to its own games on 15x15 with k = 5.
#ifndef TTT_EVAL_WEIGHTS_H
#define TTT_EVAL_WEIGHTS_H

#include <stdint.h>

#include "eval/evaluation.h"

// Worth is fitted by logistic regression: 200 points of score multiply the odds of winning by e.
// Policy is fitted to the moves that the search chose: 100 multiply a move's odds by e.
enum { WORTH_PER_POINT = 16, MOST_COUNTED = 3, FARTHEST = 5 };

// For two lanes through one free cell: [the better pattern][the other].
typedef int16_t PairWeights[PATTERNS][PATTERNS];

extern const PairWeights PAIR_WORTH[ROLES];
extern const PairWeights PAIR_POLICY[ROLES];

// In points, by how many cells hold a threat.
extern const int16_t THREAT_POINTS[ROLES][THREATS][MOST_COUNTED + 1];

// By a cell's distance, in king's moves, from the side's last mark.
extern const int16_t DISTANCE_POLICY[ROLES][FARTHEST + 1];

#endif
