// The moves that the heuristic search considers, and the order in which it takes them.
#ifndef TTT_SEARCH_CANDIDATES_H
#define TTT_SEARCH_CANDIDATES_H

#include "eval/position.h"

typedef struct {
    bool are_defences; // every move that is not listed loses by force
    int count;
    int taken;
    int16_t spots[MAX_CELLS];
    int16_t policy[MAX_CELLS];
} Candidates;

// Whether the waiter is about to make an open four or a four-three.
bool is_under_threat(const Position *position);

// Against a threat that would win, lists every move that may meet it; otherwise the live cells
// near a mark. Neither side may have a four to finish.
void candidates_list(Position *position, Candidates *candidates);

// The same for any position: against a four, the block is the only defence.
void candidates_list_at_root(Position *position, Candidates *candidates);

// Takes the most urgent of the moves that are left, and returns its index in the lists.
int candidates_take(Candidates *candidates);

#endif
