#include "proof/solve.h"

#include <stdlib.h>
#include <string.h>

#include "proof/quickest.h"
#include "proof/schedule.h"
#include "proof/short_win.h"
#include "proof/symmetry.h"
#include "proof/threat_space.h"

// On the classic board the move is chosen by rule, not by the order of the search, so that it
// stays the same from release to release.
enum { CLASSIC_CELLS = 9 };

enum { LINE_NODES = 2000, LINE_DEFENCES = 12, LINE_EFFORT = 12 };

static const Value reversed[] = {
    [VALUE_LOSS] = VALUE_WIN, [VALUE_DRAW] = VALUE_DRAW, [VALUE_WIN] = VALUE_LOSS};

struct Solver {
    Side mover;
    Table *table;
    Schedule position;
    Schedule replies[MAX_CELLS];
    WindowCounts counts;
};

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
        return (Solution){.move = NO_CELL};
    return (Solution){schedule.value, mirrored_by_seed(board, seed, schedule.move), schedule.plies,
                      false};
}

Solution solve_position(const Board *board, uint64_t seed, Table *table, Budget *budget) {
    return shape_cells(board->shape) == CLASSIC_CELLS ? quickest_move(board, seed, table, budget)
                                                      : run_schedule(board, seed, table, budget);
}

// One more round on the position after the mover plays `cell`.
static Value advance_move(Schedule *reply, WindowCounts *counts, Side mover, int cell, Table *table,
                          Budget *budget) {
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
    for (int i = 0; i < open; i++)
        values[cells[i]] = VALUE_UNKNOWN;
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

Solution solve_short(const Board *board) {
    WindowCounts counts;
    counts_init(&counts, board);
    int cell;
    int plies = short_win(&counts, board->turn, &cell);
    return (Solution){plies ? VALUE_WIN : VALUE_UNKNOWN, cell, plies, plies > 0};
}

Solver *solver_new(void) {
    return malloc(sizeof(Solver));
}

void solver_free(Solver *solver) {
    free(solver);
}

void solver_start(Solver *solver, const Board *board, Table *table) {
    solver->mover = board->turn;
    solver->table = table;
    solver->position = (Schedule){.move = NO_CELL};
    memset(solver->replies, 0, (size_t)shape_cells(board->shape) * sizeof(Schedule));
    counts_init(&solver->counts, board);
    table_clear(table);
}

static Solution advance(Solver *solver, Schedule *schedule, Side mover, Budget *budget) {
    if (schedule->value != VALUE_UNKNOWN && !schedule->is_final)
        schedule_quicken(schedule, &solver->counts, mover, solver->table, budget);
    while (schedule->value == VALUE_UNKNOWN && budget_check(budget))
        schedule_advance(schedule, &solver->counts, mover, solver->table, budget);
    return (Solution){schedule->value, schedule->move, schedule->plies,
                      schedule->is_final || schedule->value == VALUE_DRAW};
}

Solution solver_advance(Solver *solver, Budget *budget) {
    return advance(solver, &solver->position, solver->mover, budget);
}

Solution solver_advance_move(Solver *solver, int cell, Budget *budget) {
    WindowCounts *counts = &solver->counts;
    if (board_makes_line(&counts->board, cell, solver->mover))
        return (Solution){VALUE_WIN, cell, 1, true};
    if (board_free_count(&counts->board) == 1)
        return (Solution){VALUE_DRAW, cell, 0, true};
    counts_mark(counts, cell, solver->mover);
    Solution reply = advance(solver, &solver->replies[cell], opponent(solver->mover), budget);
    counts_unmark(counts, cell);
    return (Solution){reversed[reply.value], cell, reply.plies ? reply.plies + 1 : 0,
                      reply.is_final};
}

static ThreatWin cheap_win(Solver *solver, Side winner, int most_plies) {
    ThreatWin win;
    win.plies = short_win(&solver->counts, winner, &win.cell);
    Budget budget = budget_start((Limits){LINE_NODES, NO_LIMIT}, NULL, NULL);
    for (int effort = 0; !win.plies && effort <= LINE_EFFORT && !budget.spent; effort++)
        win = threat_space_search(&solver->counts, winner, winner, effort, most_plies,
                                  solver->table, &budget);
    return win;
}

static int longest_defence(Solver *solver, Side winner, int most_plies) {
    int threats[2];
    if (counts_threats(&solver->counts, winner, threats))
        return threats[0];
    MoveList moves;
    counts_live_cells(&solver->counts, &moves);
    int best = NO_CELL;
    int longest = 0;
    for (int i = 0; i < moves.count && i < LINE_DEFENCES; i++) {
        counts_mark(&solver->counts, moves.cell[i], opponent(winner));
        int plies = cheap_win(solver, winner, most_plies).plies;
        counts_unmark(&solver->counts, moves.cell[i]);
        if (plies == 0)
            return moves.cell[i];
        if (plies > longest) {
            longest = plies;
            best = moves.cell[i];
        }
    }
    return best;
}

int solver_line(Solver *solver, int cell, int16_t line[], int capacity) {
    WindowCounts *counts = &solver->counts;
    const Schedule *known = &solver->replies[cell];
    bool is_best = solver->position.value != VALUE_UNKNOWN && solver->position.move == cell;
    Value value = is_best ? solver->position.value : reversed[known->value];
    int plies = known->plies ? known->plies + 1 : is_best ? solver->position.plies : 0;
    Side winner = value == VALUE_WIN ? solver->mover : opponent(solver->mover);
    int length = 0;
    for (Side side = solver->mover; cell != NO_CELL && length < capacity; side = opponent(side)) {
        bool ends = board_makes_line(&counts->board, cell, side);
        counts_mark(counts, cell, side);
        line[length++] = (int16_t)cell;
        if (ends || length >= plies)
            break;
        cell = side == winner ? longest_defence(solver, winner, plies - length - 1)
                              : cheap_win(solver, winner, plies - length).cell;
    }
    for (int i = length - 1; i >= 0; i--)
        counts_unmark(counts, line[i]);
    return length;
}
