// Positions, and the table and budget to search them with.
#ifndef TTT_TESTS_POSITIONS_H
#define TTT_TESTS_POSITIONS_H

#include "base/budget.h"
#include "proof/table.h"
#include "rules/board.h"

// From rows such as "x../.o./...".
Board position_from_rows(const char *rows, int k, Side turn);

enum { CLASSIC_FILLINGS = 19683 };

// One of the ways to fill a 3x3 board. False unless it is an unfinished game that x began.
bool classic_position(int filling, Board *board);

// Any shape, most often a small one; now and then 26x26.
Shape random_shape(Random *random);

// An unfinished game with `free_count` free cells close together, or as many as the shape has.
// Either side seldom has a line to finish at once, since that would leave little to prove.
Board random_crowded_position(Random *random, Shape shape, int free_count);

// Likewise, and crowded with the marks of x, so that overlines and fouls are common.
Board random_position_under(Random *random, Rule rule, int free_count);

// An unfinished game of renju in which most free cells are fouls, for either side as the first.
Board random_position_of_fouls(Random *random);

// A legal cell, or a pass where there is none.
static inline bool is_searchable_move(const Board *board, int move) {
    return move == PASS ? !board_can_move(board) : board_is_legal(board, move);
}

// Up to `marks` random moves, none of which threatens to finish a line.
Board random_opening(Random *random, Shape shape, int marks);

static inline Budget budget_of_nodes(uint64_t nodes) {
    return budget_start((Limits){nodes, NO_LIMIT}, NULL, NULL);
}

// For cmocka: the state of each test in the group is a Table of 64 MB.
int set_up_table(void **state);
int tear_down_table(void **state);

// Likewise, an Engine.
int set_up_search(void **state);
int tear_down_search(void **state);

#endif
