#include "search/solve.h"

#include "search/quickest.h"

static Value value_of_move(const Board *board, int cell, Table *table, Budget *budget) {
    static const Value reversed[] = {VALUE_UNKNOWN, VALUE_WIN, VALUE_DRAW, VALUE_LOSS};
    if (board_makes_line(board, cell, board->turn))
        return VALUE_WIN;
    if (board_free_count(board) == 1)
        return VALUE_DRAW;
    Board after = *board;
    board_play(&after, cell);
    return reversed[solve_position(&after, 0, table, budget).value];
}

Solution solve_position(const Board *board, uint64_t seed, Table *table, Budget *budget) {
    Solution best = {VALUE_UNKNOWN, NO_CELL};
    if (!budget_check(budget))
        return best;
    if (board_free_count(board) <= QUICKEST_MAX_FREE)
        return quickest_move(board, seed, table, budget);
    int cells[MAX_CELLS];
    int count = board_free_cells(board, cells);
    for (int i = 0; i < count && best.value != VALUE_WIN; i++) {
        Value value = value_of_move(board, cells[i], table, budget);
        if (value == VALUE_UNKNOWN)
            return (Solution){VALUE_UNKNOWN, NO_CELL};
        if (value > best.value)
            best = (Solution){value, cells[i]};
    }
    return best;
}

void solve_moves(const Board *board, Table *table, Budget *budget, Value values[MAX_CELLS]) {
    int cells[MAX_CELLS];
    int count = board_free_cells(board, cells);
    for (int i = 0; i < count; i++)
        values[cells[i]] = value_of_move(board, cells[i], table, budget);
}
