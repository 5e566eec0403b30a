#include "search/best.h"

#include "search/lookahead.h"
#include "search/quickest.h"

enum { DEFAULT_NODES = 400000 };

int best_move(const Board *board, uint64_t seed, Table *table, Budget *budget) {
    if (budget->limits.nodes == NO_LIMIT && budget->limits.movetime_ms == NO_LIMIT)
        budget_set_limits(budget, (Limits){DEFAULT_NODES, NO_LIMIT});
    if (board_free_count(board) <= QUICKEST_MAX_FREE) {
        Solution solution = quickest_move(board, seed, table, budget);
        if (solution.move != NO_CELL)
            return solution.move;
    }
    return lookahead_move(board, seed, table, budget);
}
