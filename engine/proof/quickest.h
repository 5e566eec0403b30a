// Exact scores, distance included, when few cells are left. A win scores one more than the plies
// by which it beats the longest possible game, so sooner is better; a loss is the negative of that,
// and a draw 0.
#ifndef TTT_PROOF_QUICKEST_H
#define TTT_PROOF_QUICKEST_H

#include "proof/full/lines.h"
#include "proof/solve.h"

enum { QUICKEST_MAX_FREE = 16, QUICKEST_MAX_SCORE = 2 * QUICKEST_MAX_FREE + 1 };

// Once its budget is spent, what it gives means nothing.
typedef struct {
    const Board *start;
    int longest_game; // in plies
    LiveCells live;
    Table *table;
    Budget *budget;
} DistanceSearch;

void quickest_start(DistanceSearch *search, const Board *board, Table *table, Budget *budget);

// These two take the first board, or an unfinished one that follows from it, and a legal move.
bool quickest_reaches(const DistanceSearch *search, const Board *board, int move, int score);
int quickest_score(const DistanceSearch *search, const Board *board, int move);

// As board_legal_moves, in the order in which equal moves are preferred: those that block a line
// first, and the rest left to the seed. How the search works has no say in that.
int quickest_preferences(const Board *board, uint64_t seed, int moves[MAX_CELLS]);

// The quickest win or the longest defence, by those preferences.
Solution quickest_move(const Board *board, uint64_t seed, Table *table, Budget *budget);

#endif
