// The value and the policy from which proof numbers start. They have no say in what is proved.
#ifndef TTT_PROOF_THREATS_HEURISTIC_H
#define TTT_PROOF_THREATS_HEURISTIC_H

#include "eval/position.h"
#include "proof/window_counts.h"

enum { HEURISTIC_MOST_PLIES = MAX_PLY - 4 }; // from the start, passes included

// The network's view of a WindowCounts with the same start. It catches up only when it is asked.
typedef struct {
    const Board *start;
    bool is_set_up;
    Position position;
} Heuristic;

typedef struct {
    int count;
    int16_t cell[MAX_CELLS];
    int16_t policy[MAX_CELLS];
} RatedMoves;

void heuristic_init(Heuristic *heuristic, const Board *start);

// The score for `mover`, were it to move.
int heuristic_value(Heuristic *heuristic, const WindowCounts *counts, Side mover);

// Sets the policy of the listed cells.
void heuristic_policy(Heuristic *heuristic, const WindowCounts *counts, Side mover,
                      RatedMoves *moves);

// Swaps the likeliest of the moves from `index` on into that place.
void rated_moves_pick(RatedMoves *moves, int index, Shape shape);

#endif
