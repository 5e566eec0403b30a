// The moves that the heuristic search considers, and the order in which it takes them.
#ifndef TTT_SEARCH_CANDIDATES_H
#define TTT_SEARCH_CANDIDATES_H

#include "search/position.h"

typedef struct {
    int count;
    int taken;
    int16_t spots[MAX_CELLS];
    int16_t urges[MAX_CELLS];
} Candidates;

// Whether the waiter wins by force unless the mover answers now.
bool candidates_are_forced(const Position *position);

// Against such a threat, lists every move that may meet it; otherwise the live cells near a mark.
// Neither side may have a four to finish.
void candidates_list(const Position *position, Candidates *candidates);

// Takes the most urgent of the moves that are left, and returns its index in the lists.
int candidates_take(Candidates *candidates);

#endif
