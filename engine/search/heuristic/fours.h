// Wins by a run of fours, in which every reply is forced. In both searches the opponent must have
// no four to finish, and the score is the mover's, or UNDECIDED if no run was found.
#ifndef TTT_SEARCH_HEURISTIC_FOURS_H
#define TTT_SEARCH_HEURISTIC_FOURS_H

#include "search/budget.h"
#include "search/heuristic/tactics.h"
#include "search/table.h"

typedef struct {
    int score;
    int first; // the spot that a winning run starts with
} Run;

// Cheap enough for every leaf: it tries only fours that each lead on to the next.
Run fours_likely_run(Position *position, Budget *budget);

// Tries every four in every order, within a limit, and notes dead ends in the table.
Run fours_any_run(Position *position, Table *table, Budget *budget);

#endif
