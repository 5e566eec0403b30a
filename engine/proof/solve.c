#include "proof/solve.h"

#include "proof/quickest.h"
#include "proof/schedule.h"
#include "proof/symmetry.h"

// On the classic board the move is chosen by rule, not by the order of the search, so that it
// stays the same from release to release.
enum { CLASSIC_CELLS = 9 };

static int mirrored_by_seed(const Board *board, uint64_t seed, int cell) {
    Symmetries symmetries = symmetries_of(board);
    Random random = board_random(board, seed);
    int pick = random_below(&random, symmetries.count + 1);
    return pick == symmetries.count ? cell
                                    : symmetry_image(board->shape, symmetries.each[pick], cell);
}

static Solution run_schedule(const Board *board, uint64_t seed, Table *table, Budget *budget) {
    WindowCounts counts;
    counts_init(&counts, board);
    table_clear(table);
    Schedule schedule = {0};
    while (schedule.value == VALUE_UNKNOWN && budget_check(budget))
        schedule_advance(&schedule, &counts, board->turn, table, budget);
    if (schedule.value == VALUE_UNKNOWN)
        return (Solution){VALUE_UNKNOWN, NO_CELL};
    return (Solution){schedule.value, mirrored_by_seed(board, seed, schedule.move)};
}

Solution solve_position(const Board *board, uint64_t seed, Table *table, Budget *budget) {
    return shape_cells(board->shape) == CLASSIC_CELLS ? quickest_move(board, seed, table, budget)
                                                      : run_schedule(board, seed, table, budget);
}

// One more round on the position after the mover plays `cell`.
static Value advance_move(Schedule *reply, WindowCounts *counts, Side mover, int cell, Table *table,
                          Budget *budget) {
    static const Value reversed[] = {
        [VALUE_LOSS] = VALUE_WIN, [VALUE_DRAW] = VALUE_DRAW, [VALUE_WIN] = VALUE_LOSS};
    if (board_makes_line(&counts->board, cell, mover))
        return VALUE_WIN;
    if (board_free_count(&counts->board) == 1)
        return VALUE_DRAW;
    if (!budget_check(budget))
        return VALUE_UNKNOWN;
    counts_mark(counts, cell, mover);
    schedule_advance(reply, counts, opponent(mover), table, budget);
    counts_unmark(counts, cell);
    return reversed[reply->value];
}

// The moves take turns, so that under a limit a hard one does not keep the easy ones unknown.
void solve_moves(const Board *board, Table *table, Budget *budget, Value values[MAX_CELLS]) {
    WindowCounts counts;
    counts_init(&counts, board);
    table_clear(table);
    Symmetries symmetries = symmetries_of(board);
    Schedule replies[MAX_CELLS] = {0};
    int cells[MAX_CELLS];
    int open = board_free_cells(board, cells);
    do {
        int count = open;
        open = 0;
        for (int i = 0; i < count; i++) {
            int cell = cells[i];
            int twin = symmetries_lowest(&symmetries, board->shape, cell);
            values[cell] = twin < cell ? values[twin]
                                       : advance_move(&replies[cell], &counts, board->turn, cell,
                                                      table, budget);
            if (values[cell] == VALUE_UNKNOWN)
                cells[open++] = cell;
        }
    } while (open > 0 && budget_check(budget));
}
