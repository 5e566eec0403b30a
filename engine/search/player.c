#include "search/player.h"

#include "search/best.h"

int player_choose(const Board *board, Level level, uint64_t seed, Table *table, Budget *budget) {
    if (level == LEVEL_BEST)
        return best_move(board, seed, table, budget);
    int cells[MAX_CELLS];
    board_free_cells(board, cells);
    return cells[0];
}
