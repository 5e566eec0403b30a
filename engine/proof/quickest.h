// Perfect play, distance included, when few cells are left: the quickest win, the longest defence.
#ifndef TTT_PROOF_QUICKEST_H
#define TTT_PROOF_QUICKEST_H

#include "proof/solve.h"

enum { QUICKEST_MAX_FREE = 16 };

// Of the moves that are equal in value and distance, takes one that blocks a line if there is
// one, and leaves the rest to the seed. How the search works has no say in that.
Solution quickest_move(const Board *board, uint64_t seed, Table *table, Budget *budget);

#endif
