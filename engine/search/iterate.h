// Iterative deepening: the heuristic search's estimates of the root's favourites.
#ifndef TTT_SEARCH_ITERATE_H
#define TTT_SEARCH_ITERATE_H

#include "search/alphabeta.h"
#include "search/root.h"

// Gives an estimate, with no search, to each favourite that has none. It needs no budget.
void iterate_glance(Worker *worker, Root *root);

// Searches one ply deeper than before, or as much of that as the budget allows. For play, a move
// that is found to lose like all the others stays first: its refutation was the hardest to find.
void iterate_deepen(Worker *worker, Root *root, bool is_for_play);

// Whether a deeper search could change an estimate.
bool iterate_has_work(const Worker *worker, const Root *root);

#endif
