#include "proof/solve.h"

#include <stdlib.h>
#include <string.h>

#include "proof/cells.h"
#include "proof/full/lines.h"
#include "proof/full/pairing.h"
#include "proof/full/search.h"
#include "proof/prover.h"
#include "proof/quickest.h"
#include "proof/tactics.h"
#include "proof/threats/lemma.h"
#include "proof/threats/pn_search.h"
#include "rules/value.h"

// ---- The schedule
//
// No one method suits every position, so they take turns that double in length. The table and the
// tree carry their work over from turn to turn.

// A search by threats for the mover's win, one for the other side's, and the full search.
typedef enum { WIN_SEARCH, LOSS_SEARCH, FULL_SEARCH, METHODS } Method;

// The work on one position. All zero is work not yet begun.
typedef struct {
    Value value;     // for the mover; VALUE_UNKNOWN until it is proved
    int move;        // keeps the value
    int plies;       // the winner finishes within this many; 0 if no bound is known
    int lemma_plies; // `most_plies` of the goal whose lemma shows that; 0 if there is none
    bool is_final;   // no quicker win is in reach
    bool suits_threats;
    // By attacker:
    bool cannot_win[2];
    bool is_paired[2];         // a pairing is why it cannot
    bool pairing_failed[2];    // so no more is spent on one
    ProofNumber pn[2];         // of its win by threats
    uint64_t charged[METHODS]; // nodes, times their price
    uint64_t nodes, quicker_nodes;
} Schedule;

enum {
    FIRST_TURN_NODES = 512,
    LESSER_SHARE = 16, // a method less suited to a position gets one part in this many
    LEAST_SHARE = 64,  // or this, if it is most unlikely to succeed
    SHORT_PROOF_NODES = 30000,
    LONG_PROOF_NODES = 1000000,
    HEAD_START_NODES = 4096, // of the full search, so that small proofs never set the evaluation up
    QUICKER_NODES = 20000,   // for a quicker win, besides as many as the first one took
};

typedef struct {
    Schedule *schedule;
    Prover *prover;
    WindowCounts *counts;
    Side mover;
    Budget *budget;
    Limits limits; // that the caller set
} ProofTurn;

static void conclude(const ProofTurn *turn, Value value, int move) {
    turn->schedule->value = value;
    turn->schedule->move = move;
}

// Any move keeps a loss, and the likeliest looks the least odd.
static int likeliest_move(const ProofTurn *turn) {
    return counts_likeliest_move(turn->counts, turn->mover);
}

static void conclude_won(const ProofTurn *turn, Side winner, int move, int plies) {
    bool is_mover = winner == turn->mover;
    conclude(turn, is_mover ? VALUE_WIN : VALUE_LOSS, is_mover ? move : likeliest_move(turn));
    turn->schedule->plies = plies;
    turn->schedule->lemma_plies = 0;
}

// Returns whether the method may begin.
static bool allow_nodes(const ProofTurn *turn, uint64_t nodes) {
    budget_allow(turn->budget, turn->limits, nodes);
    return turn->schedule->value == VALUE_UNKNOWN && budget_check(turn->budget);
}

static bool try_short_win(const ProofTurn *turn) {
    int move;
    int plies = short_win(turn->counts, turn->mover, &move);
    if (plies)
        conclude_won(turn, turn->mover, move, plies);
    return plies;
}

static bool win_by_threats(const ProofTurn *turn, Side attacker, int most_plies) {
    const Lemma *lemma = pn_search(turn->prover, (PnGoal){attacker, turn->mover, most_plies},
                                   turn->budget, &turn->schedule->pn[attacker]);
    if (lemma) {
        conclude_won(turn, attacker, lemma->move, lemma->plies);
        turn->schedule->lemma_plies = most_plies;
    }
    return lemma;
}

typedef struct {
    Prover *prover;
    Side attacker, mover;
    bool is_finished;
    int cell;
} FullSearchJob;

static void run_full_search(void *context, ProofWorker *worker, Budget *budget, bool is_first) {
    FullSearchJob *search = context;
    Table *table = search->prover->table;
    int cell = full_search(&worker->counts, search->attacker, search->mover, table,
                           table->is_shared ? search->prover->busy : NULL, budget);
    if (is_first) {
        search->cell = cell;
        search->is_finished = !budget->spent;
    }
}

// A long search for a pairing of the whole position, where the full search makes only short ones.
// With 64 live cells or fewer, that has a better way.
static bool try_pairing(const ProofTurn *turn, Side attacker, uint64_t nodes) {
    Schedule *schedule = turn->schedule;
    LiveCells live;
    if (schedule->pairing_failed[attacker] ||
        opponent(attacker) == turn->counts->board.restricted ||
        live_cells_init(&live, &turn->counts->board) || !allow_nodes(turn, nodes))
        return false;
    MoveList pairs;
    schedule->is_paired[attacker] =
        wide_pairing_find(turn->counts, attacker, MANY_SWEEPS, turn->budget, &pairs);
    schedule->pairing_failed[attacker] = !schedule->is_paired[attacker] && !turn->budget->spent;
    return schedule->is_paired[attacker];
}

// Returns whether it has shown that the attacker cannot win; `move` then holds for the mover.
static bool disprove_win(const ProofTurn *turn, Side attacker, uint64_t nodes, int *move) {
    if (try_pairing(turn, attacker, nodes)) {
        *move = likeliest_move(turn);
        return true;
    }
    FullSearchJob search = {.prover = turn->prover, .attacker = attacker, .mover = turn->mover};
    if (allow_nodes(turn, nodes))
        prover_run(turn->prover, run_full_search, &search, turn->budget);
    if (!search.is_finished)
        return false;
    *move = search.cell;
    if ((search.cell != NO_CELL) != (attacker == turn->mover))
        return true;
    conclude_won(turn, attacker, search.cell, 0);
    return false;
}

static void solve_by_full_search(const ProofTurn *turn, uint64_t nodes) {
    bool *cannot_win = turn->schedule->cannot_win;
    int move;
    if (!cannot_win[turn->mover] &&
        !(cannot_win[turn->mover] = disprove_win(turn, turn->mover, nodes, &move)))
        return;
    // Strategy stealing: the second player has a way not to lose, and the first, with one mark more
    // anywhere, can follow it too.
    if (turn->counts->board.marks == 0 && turn->counts->is_monotone)
        conclude(turn, VALUE_DRAW, likeliest_move(turn));
    else if (disprove_win(turn, opponent(turn->mover), nodes, &move))
        conclude(turn, VALUE_DRAW, move);
}

static bool may_win_by_threats(const ProofTurn *turn, Side attacker) {
    const Schedule *schedule = turn->schedule;
    if (schedule->cannot_win[attacker] || schedule->pn[attacker] == PN_INFINITE)
        return false;
    return attacker == turn->mover || turn->counts->board.marks > 0;
}

// The method that has had least of its share. That keeps them fair however the budget is sliced.
static Method next_method(const ProofTurn *turn) {
    const uint64_t *charged = turn->schedule->charged;
    Method next = FULL_SEARCH;
    if (may_win_by_threats(turn, opponent(turn->mover)) && charged[LOSS_SEARCH] <= charged[next])
        next = LOSS_SEARCH;
    if (may_win_by_threats(turn, turn->mover) && charged[WIN_SEARCH] <= charged[next])
        next = WIN_SEARCH;
    return next;
}

// What one node of the method counts for. The side with the greater proof number gets a lesser
// share.
static uint64_t node_price(const ProofTurn *turn, Method method) {
    const Schedule *schedule = turn->schedule;
    if (method == FULL_SEARCH && !schedule->suits_threats)
        return 1;
    if (method == FULL_SEARCH)
        return board_free_count(&turn->counts->board) > 2 * CELL_BITS ? LEAST_SHARE : LESSER_SHARE;
    Side attacker = method == WIN_SEARCH ? turn->mover : opponent(turn->mover);
    bool trails = may_win_by_threats(turn, opponent(attacker)) &&
                  schedule->pn[attacker] > schedule->pn[opponent(attacker)];
    if (schedule->suits_threats)
        return trails ? LESSER_SHARE : 1;
    // Beside a full search, threats mostly win soon or not at all.
    if (trails || schedule->nodes > LONG_PROOF_NODES)
        return LEAST_SHARE;
    return schedule->nodes > SHORT_PROOF_NODES ? LESSER_SHARE : LESSER_SHARE / 2;
}

static void begin(const ProofTurn *turn) {
    Schedule *schedule = turn->schedule;
    int threats[2];
    if (counts_threats(turn->counts, turn->mover, threats))
        conclude_won(turn, turn->mover, threats[0], 1);
    schedule->suits_threats = suits_threats(turn->counts);
    if (!schedule->suits_threats)
        schedule->charged[WIN_SEARCH] = schedule->charged[LOSS_SEARCH] = HEAD_START_NODES;
}

// Runs one more turn on an unfinished game, which the prover holds as it did in the earlier ones.
static void schedule_advance(Schedule *schedule, Prover *prover, Side mover, Budget *budget) {
    ProofTurn turn = {schedule, prover, &prover->worker.counts, mover, budget, budget->limits};
    if (schedule->nodes == 0)
        begin(&turn);
    Method method = next_method(&turn);
    uint64_t price = node_price(&turn, method);
    uint64_t nodes =
        counts_scan_nodes(turn.counts) + (FIRST_TURN_NODES + schedule->charged[method]) / price;
    uint64_t nodes_before = budget->nodes;
    if (method == FULL_SEARCH)
        solve_by_full_search(&turn, nodes);
    else if (allow_nodes(&turn, nodes))
        win_by_threats(&turn, method == WIN_SEARCH ? mover : opponent(mover), ANY_PLIES);
    budget_set_limits(budget, turn.limits);
    schedule->nodes += budget->nodes - nodes_before;
    schedule->charged[method] += (budget->nodes - nodes_before) * price;
}

static bool cannot_be_quicker(const ProofTurn *turn) {
    const Schedule *schedule = turn->schedule;
    if (schedule->value == VALUE_WIN)
        return try_short_win(turn) || schedule->plies == SHORT_PLIES + 2;
    return schedule->value == VALUE_DRAW || schedule->plies == 2;
}

// Once the value is known: searches until it has a quicker win, or gives up on one.
static void schedule_quicken(Schedule *schedule, Prover *prover, Side mover, Budget *budget) {
    ProofTurn turn = {schedule, prover, &prover->worker.counts, mover, budget, budget->limits};
    uint64_t allowed = QUICKER_NODES + schedule->nodes;
    if ((schedule->is_final = cannot_be_quicker(&turn) || schedule->quicker_nodes >= allowed))
        return;
    Side winner = schedule->value == VALUE_WIN ? mover : opponent(mover);
    uint64_t nodes_before = budget->nodes;
    budget_allow(budget, turn.limits, allowed - schedule->quicker_nodes);
    schedule->pn[winner] = 0;
    schedule->is_final =
        !win_by_threats(&turn, winner, schedule->plies ? schedule->plies - 2 : ANY_PLIES) &&
        schedule->pn[winner] == PN_INFINITE;
    budget_set_limits(budget, turn.limits);
    schedule->quicker_nodes += budget->nodes - nodes_before;
}

// The lemma for a proved win or loss, if there is one.
static Lemma *schedule_lemma(const Schedule *schedule, const Prover *prover, Side mover) {
    Side winner = schedule->value == VALUE_WIN ? mover : opponent(mover);
    return schedule->lemma_plies
               ? pn_find_lemma(prover, (PnGoal){winner, mover, schedule->lemma_plies})
               : NULL;
}

// ---- The main line: the winner's moves against the longest defence

typedef struct {
    Side winner, mover;
    int plies;    // within which the winner finishes
    Lemma *lemma; // for the position, or NULL
} ProvedWin;

// A lemma may be of a position with fewer marks, so its moves may be taken already. And it lists
// no defence that loses like a pass.
static int winning_move(WindowCounts *counts, ProvedWin *win) {
    int move;
    if (win->lemma && !win->lemma->is_run && counts->owner[win->lemma->move] == NO_SIDE)
        return win->lemma->move;
    Lemma *lemma = win->lemma;
    win->lemma = NULL;
    int plies = short_win(counts, win->winner, &move);
    if (plies)
        return plies <= win->plies ? move : NO_CELL;
    Budget budget = budget_start((Limits){NO_LIMIT, NO_LIMIT}, NULL, NULL);
    FourRun run;
    if (fours_quick_search(counts, win->winner, win->plies, &budget, &run))
        return run.cell[0];
    return lemma && counts->owner[lemma->move] == NO_SIDE ? lemma->move : NO_CELL;
}

static int longest_defence(const WindowCounts *counts, ProvedWin *win) {
    Refutation longest = {0};
    for (int i = 0; win->lemma && i < win->lemma->count; i++) {
        Refutation next = lemma_refutations(win->lemma)[i];
        if (next.lemma && counts->owner[next.cell] == NO_SIDE &&
            (!longest.lemma || next.lemma->plies > longest.lemma->plies))
            longest = next;
    }
    win->lemma = longest.lemma;
    return longest.lemma ? longest.cell : counts_likeliest_move(counts, opponent(win->winner));
}

// Lists it as far as the lemma, or else a quick search, shows it. Returns its length, or 0.
static int main_line(WindowCounts *counts, ProvedWin win, int16_t line[], int capacity) {
    int length = 0;
    for (; length < capacity && win.plies > 0; win.plies--, win.mover = opponent(win.mover)) {
        int move =
            win.mover == win.winner ? winning_move(counts, &win) : longest_defence(counts, &win);
        if (move == NO_CELL)
            break;
        if (move != PASS && board_makes_line(&counts->board, move, win.mover))
            win.plies = 0;
        counts_make_move(counts, move, win.mover);
        line[length++] = (int16_t)move;
    }
    for (int i = length - 1; i >= 0; i--)
        counts_unmake_move(counts, line[i]);
    return length;
}

// ---- The solver

struct Solver {
    Schedule position;
    Schedule replies[PASS + 1]; // by move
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

bool solver_set_threads(Solver *solver, int threads) {
    return prover_set_helpers(&solver->prover, threads - 1);
}

void solver_start(Solver *solver, const Board *board, Table *table) {
    solver->position = (Schedule){.move = NO_CELL};
    memset(solver->replies, 0, (size_t)shape_cells(board->shape) * sizeof(Schedule));
    solver->replies[PASS] = (Schedule){0};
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
    int move;
    int plies = short_win(counts, mover, &move);
    return (Solution){plies ? VALUE_WIN : VALUE_UNKNOWN, move, plies, plies > 0};
}

Solution solve_short(Solver *solver) {
    return short_win_of(&solver->prover.worker.counts, solver->prover.start.turn);
}

Solution solve_short_reply(Solver *solver, int move) {
    WindowCounts *counts = &solver->prover.worker.counts;
    counts_make_move(counts, move, solver->prover.start.turn);
    Solution reply = short_win_of(counts, opponent(solver->prover.start.turn));
    counts_unmake_move(counts, move);
    return reply;
}

Solution solver_advance(Solver *solver, Budget *budget) {
    advance(solver, &solver->position, solver->prover.start.turn, budget);
    return solution_of(&solver->position);
}

// With `one_turn`, it stops after that, and looks for no quicker win.
static Solution advance_move(Solver *solver, int move, bool one_turn, Budget *budget) {
    WindowCounts *counts = &solver->prover.worker.counts;
    Side mover = solver->prover.start.turn;
    if (board_move_wins(&solver->prover.start, move))
        return (Solution){VALUE_WIN, move, 1, true};
    Schedule *schedule = &solver->replies[move];
    counts_make_move(counts, move, mover);
    if (board_is_drawn(&counts->board))
        schedule->is_final = (schedule->value = VALUE_DRAW);
    else if (!one_turn)
        advance(solver, schedule, opponent(mover), budget);
    else if (budget_check(budget))
        schedule_advance(schedule, &solver->prover, opponent(mover), budget);
    counts_unmake_move(counts, move);
    Solution reply = solution_of(schedule);
    return (Solution){value_reversed(reply.value), move, reply.plies ? reply.plies + 1 : 0,
                      reply.is_final};
}

Solution solver_advance_move(Solver *solver, int move, Budget *budget) {
    return advance_move(solver, move, false, budget);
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
    if (solution.value != VALUE_UNKNOWN && solution.move != PASS)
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
    WindowCounts *counts = &solver->prover.worker.counts;
    Side mover = solver->prover.start.turn;
    line[0] = (int16_t)known.move;
    if (known.plies < 2)
        return 1;
    ProvedWin win = {known.value == VALUE_WIN ? mover : opponent(mover), opponent(mover),
                     known.plies - 1, NULL};
    if (known.value == VALUE_WIN && solver->position.move == known.move)
        win.lemma = lemma_within(solver, &solver->position, mover, known.plies);
    counts_make_move(counts, known.move, mover);
    if (!win.lemma)
        win.lemma = lemma_within(solver, &solver->replies[known.move], win.mover, win.plies);
    int length = 1 + main_line(counts, win, line + 1, capacity - 1);
    counts_unmake_move(counts, known.move);
    return length;
}

// If parts of the proof were dropped to make room, it is made again, and each part is written
// first.
static StepNumber write_lemma(Prover *prover, Lemma *lemma, const LemmaWriter *writer) {
    if (prover->tree.has_sealed) {
        prover_start(prover, &prover->start, prover->table);
        prover->tree.writer = writer;
        PnGoal goal = {writer->attacker, prover->start.turn, ANY_PLIES};
        lemma = pn_search(prover, goal, writer->budget, &(ProofNumber){0});
        prover->tree.writer = NULL;
    }
    lemma_hold(writer, lemma);
    return lemma_write(writer, lemma);
}

// A ProofJob: every thread walks the full search's proof, and takes the steps that others wrote.
typedef struct {
    StepWriter writer;
    Side mover;
    int sweeps;
    StepNumber step; // the first thread's
} ProofWalk;

static void walk_proof(void *context, ProofWorker *worker, Budget *budget, bool is_first) {
    ProofWalk *walk = context;
    StepWriter writer = walk->writer;
    writer.counts = &worker->counts;
    writer.budget = budget;
    writer.is_helper = !is_first;
    StepNumber step = full_search_write(&writer, walk->mover, walk->sweeps);
    if (is_first)
        walk->step = step;
}

// Writes the steps that show that `side` wins as the attacker, or holds as the defender.
static StepNumber write_side(Solver *solver, Side side, Aim aim, Certificate *certificate,
                             Budget *budget) {
    Prover *prover = &solver->prover;
    Lemma *lemma = schedule_lemma(&solver->position, prover, prover->start.turn);
    if (lemma)
        return write_lemma(prover, lemma, &(LemmaWriter){side, certificate, budget});
    ProofWalk walk = {
        {.side = side,
         .aim = aim,
         .table = prover->table,
         .certificate = certificate,
         .busy = prover->busy},
        prover->start.turn,
        .sweeps = solver->position.is_paired[opponent(side)] ? MANY_SWEEPS : 0,
    };
    do
        prover_run(prover, walk_proof, &walk, budget);
    while (!walk.step && !budget->spent);
    return walk.step;
}

bool solver_certify(Solver *solver, Value value, ProofSink *sink, void *context, Budget *budget) {
    const Board *board = &solver->prover.start;
    Certificate certificate;
    certificate_claim(&certificate, board, value, sink, context);
    Aim aim = value == VALUE_DRAW ? DEFENDER : ATTACKER;
    StepNumber of_mover = 0;
    StepNumber of_waiter = 0;
    if (value == VALUE_WIN ||
        (value == VALUE_DRAW && (board->marks > 0 || !board_is_monotone(board))))
        of_mover = write_side(solver, board->turn, aim, &certificate, budget);
    if (value != VALUE_WIN && !budget->spent)
        of_waiter = write_side(solver, opponent(board->turn), aim, &certificate, budget);
    bool is_whole = !budget->spent && (of_mover || of_waiter);
    if (is_whole)
        certificate_end(&certificate, of_mover, of_waiter);
    return is_whole;
}
