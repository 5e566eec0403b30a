#include "proof/solve.h"

#include <stdlib.h>
#include <string.h>

#include "proof/full/exhaustive_steps.h"
#include "proof/full/wide_pairing.h"
#include "proof/main_line.h"
#include "proof/quickest.h"
#include "proof/schedule.h"
#include "proof/short_win.h"
#include "proof/symmetry.h"
#include "proof/threats/lemma_steps.h"

struct Solver {
    Schedule position;
    Schedule replies[MAX_CELLS];
    Prover prover;
};

Solver *solver_new(void) {
    return calloc(1, sizeof(Solver));
}

void solver_free(Solver *solver) {
    if (solver)
        prover_set_helpers(&solver->prover, 0);
    free(solver);
}

void solver_set_threads(Solver *solver, int threads) {
    prover_set_helpers(&solver->prover, threads - 1);
}

void solver_start(Solver *solver, const Board *board, Table *table) {
    solver->position = (Schedule){.move = NO_CELL};
    memset(solver->replies, 0, (size_t)shape_cells(board->shape) * sizeof(Schedule));
    prover_start(&solver->prover, board, table);
}

static Solution solution_of(const Schedule *schedule) {
    return (Solution){schedule->value, schedule->move, schedule->plies,
                      schedule->is_final || schedule->value == VALUE_DRAW};
}

static void advance(Solver *solver, Schedule *schedule, Side mover, Budget *budget) {
    if (schedule->value != VALUE_UNKNOWN && !schedule->is_final)
        schedule_quicken(schedule, &solver->prover, mover, budget);
    while (schedule->value == VALUE_UNKNOWN && budget_check(budget))
        schedule_advance(schedule, &solver->prover, mover, budget);
}

static Solution short_win_of(WindowCounts *counts, Side mover) {
    int cell;
    int plies = short_win(counts, mover, &cell);
    return (Solution){plies ? VALUE_WIN : VALUE_UNKNOWN, cell, plies, plies > 0};
}

Solution solve_short(Solver *solver) {
    return short_win_of(&solver->prover.desk.counts, solver->prover.start.turn);
}

Solution solve_short_reply(Solver *solver, int cell) {
    WindowCounts *counts = &solver->prover.desk.counts;
    counts_mark(counts, cell, solver->prover.start.turn);
    Solution reply = short_win_of(counts, opponent(solver->prover.start.turn));
    counts_unmark(counts, cell);
    return reply;
}

Solution solver_advance(Solver *solver, Budget *budget) {
    advance(solver, &solver->position, solver->prover.start.turn, budget);
    return solution_of(&solver->position);
}

// With `one_turn`, it stops after that, and looks for no quicker win.
static Solution advance_move(Solver *solver, int cell, bool one_turn, Budget *budget) {
    WindowCounts *counts = &solver->prover.desk.counts;
    Side mover = solver->prover.start.turn;
    if (board_makes_line(&counts->board, cell, mover))
        return (Solution){VALUE_WIN, cell, 1, true};
    Schedule *schedule = &solver->replies[cell];
    counts_mark(counts, cell, mover);
    if (!counts_can_move(counts, opponent(mover)))
        schedule->is_final = (schedule->value = VALUE_DRAW);
    else if (!one_turn)
        advance(solver, schedule, opponent(mover), budget);
    else if (budget_check(budget))
        schedule_advance(schedule, &solver->prover, opponent(mover), budget);
    counts_unmark(counts, cell);
    Solution reply = solution_of(schedule);
    return (Solution){value_reversed(reply.value), cell, reply.plies ? reply.plies + 1 : 0,
                      reply.is_final};
}

Solution solver_advance_move(Solver *solver, int cell, Budget *budget) {
    return advance_move(solver, cell, false, budget);
}

static int mirrored_by_seed(const Board *board, uint64_t seed, int cell) {
    Symmetries symmetries = symmetries_of(board);
    Random random = board_random(board, seed);
    int pick = random_below(&random, symmetries.count + 1);
    return pick == symmetries.count ? cell
                                    : symmetry_image(board->shape, symmetries.each[pick], cell);
}

// On the classic board the move is chosen by rule, not by the order of the search, so that it
// stays the same from release to release.
Solution solve_position(Solver *solver, uint64_t seed, Budget *budget) {
    const Board *board = &solver->prover.start;
    if (shape_is_classic(board->shape))
        return quickest_move(board, seed, solver->prover.table, budget);
    Solution solution = solver_advance(solver, budget);
    if (solution.value != VALUE_UNKNOWN)
        solution.move = mirrored_by_seed(board, seed, solution.move);
    return solution;
}

// The moves take turns, so that under a limit a hard one does not keep the easy ones unknown.
void solve_moves(Solver *solver, Budget *budget, Value values[MAX_CELLS]) {
    const Board *board = &solver->prover.start;
    Symmetries symmetries = symmetries_of(board);
    int cells[MAX_CELLS];
    int open = board_legal_cells(board, cells);
    for (int i = 0; i < open; i++)
        values[cells[i]] = VALUE_UNKNOWN;
    do {
        int count = open;
        open = 0;
        for (int i = 0; i < count; i++) {
            int cell = cells[i];
            int twin = symmetries_lowest(&symmetries, board->shape, cell);
            values[cell] =
                twin < cell ? values[twin] : advance_move(solver, cell, true, budget).value;
            if (values[cell] == VALUE_UNKNOWN)
                cells[open++] = cell;
        }
    } while (open > 0 && budget_check(budget));
}

// The schedule's lemma, if that is as quick as `plies`.
static Lemma *lemma_within(const Solver *solver, const Schedule *schedule, Side mover, int plies) {
    return schedule->plies <= plies ? schedule_lemma(schedule, &solver->prover, mover) : NULL;
}

int solver_line(Solver *solver, Solution known, int16_t line[], int capacity) {
    WindowCounts *counts = &solver->prover.desk.counts;
    Side mover = solver->prover.start.turn;
    line[0] = (int16_t)known.move;
    if (known.plies < 2)
        return 1;
    ProvedWin win = {known.value == VALUE_WIN ? mover : opponent(mover), opponent(mover),
                     known.plies - 1, NULL};
    if (known.value == VALUE_WIN && solver->position.move == known.move)
        win.lemma = lemma_within(solver, &solver->position, mover, known.plies);
    counts_mark(counts, known.move, mover);
    if (!win.lemma)
        win.lemma = lemma_within(solver, &solver->replies[known.move], win.mover, win.plies);
    int length = 1 + main_line(counts, win, line + 1, capacity - 1);
    counts_unmark(counts, known.move);
    return length;
}

static StepNumber write_aim(Solver *solver, Side side, Aim aim, Certificate *certificate,
                            Budget *budget) {
    Prover *prover = &solver->prover;
    Lemma *lemma = schedule_lemma(&solver->position, prover, prover->start.turn);
    if (lemma)
        return lemma_write(lemma, side, certificate, budget);
    ProofWalk walk = {&prover->desk.counts, side, aim, prover->table, budget, certificate};
    return exhaustive_write(&walk, prover->start.turn,
                            solver->position.is_paired[opponent(side)] ? MANY_SWEEPS : 0);
}

bool solver_certify(Solver *solver, Value value, ProofSink *sink, void *context, Budget *budget) {
    const Board *board = &solver->prover.start;
    Certificate certificate;
    certificate_claim(&certificate, board, value, sink, context);
    Aim aim = value == VALUE_DRAW ? DEFENDER : ATTACKER;
    StepNumber of_mover = 0;
    StepNumber of_waiter = 0;
    if (value == VALUE_WIN || (value == VALUE_DRAW && board->marks > 0))
        of_mover = write_aim(solver, board->turn, aim, &certificate, budget);
    if (value != VALUE_WIN && !budget->spent)
        of_waiter = write_aim(solver, opponent(board->turn), aim, &certificate, budget);
    if (!budget->spent)
        certificate_end(&certificate, of_mover, of_waiter);
    return !budget->spent;
}
