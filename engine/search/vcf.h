// Wins by a run of fours, in which every reply is forced. In both searches the opponent must have
// no four to finish, and the score is the mover's, or UNDECIDED if no run was found.
#ifndef TTT_SEARCH_VCF_H
#define TTT_SEARCH_VCF_H

#include "base/budget.h"
#include "search/tactics.h"
#include "search/transposition.h"

typedef struct {
    int score;
    int first; // the spot that a winning run starts with
} Run;

// Cheap enough for every leaf: it tries only fours that each lead on to the next.
Run vcf_likely(Position *position, Budget *budget);

// Tries every four in every order, within a limit, and notes dead ends in the table.
Run vcf_full(Position *position, TranspositionTable *table, Budget *budget);

#endif
