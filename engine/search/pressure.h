// Which move sets the most problems in a proved draw. A search would assume the best defence, find
// every move equal, and spend its threats at once.
#ifndef TTT_SEARCH_PRESSURE_H
#define TTT_SEARCH_PRESSURE_H

#include "search/root.h"

// Replaces the estimates of the root's moves.
void pressure_estimate(const Board *board, Root *root);

#endif
