// The trained value and policy, which steer the search for a win and have no say in what it proves.
#ifndef TTT_PROOF_THREATS_HEURISTIC_H
#define TTT_PROOF_THREATS_HEURISTIC_H

#include "eval/position.h"
#include "proof/window_counts.h"

enum { GUIDE_MOST_PLIES = MAX_PLY - 4 }; // from the start, passes included

// It catches up with a WindowCounts of the same start only when it is asked something.
typedef struct {
    const Board *start;
    bool is_set_up;
    Position position;
} Guide;

typedef struct {
    int count;
    int16_t cell[MAX_CELLS];
    int16_t policy[MAX_CELLS];
} RatedMoves;

void guide_init(Guide *guide, const Board *start);

// The score for `mover`, were it to move.
int guide_value(Guide *guide, const WindowCounts *counts, Side mover);

// Sets the policy of the listed cells.
void guide_rate(Guide *guide, const WindowCounts *counts, Side mover, RatedMoves *moves);

// Swaps the likeliest of the moves from `index` on into that place.
void guide_select(Shape shape, RatedMoves *moves, int index);

#endif
