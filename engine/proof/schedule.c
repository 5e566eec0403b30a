#include "proof/schedule.h"

#include "proof/full/exhaustive.h"
#include "proof/full/live_cells.h"
#include "proof/full/wide_pairing.h"
#include "proof/short_win.h"
#include "proof/threats/best_first.h"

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
    return counts_likeliest_cell(turn->counts, turn->mover);
}

static void conclude_won(const ProofTurn *turn, Side winner, int move, int plies) {
    bool is_mover = winner == turn->mover;
    conclude(turn, is_mover ? VALUE_WIN : VALUE_LOSS, is_mover ? move : likeliest_move(turn));
    turn->schedule->plies = plies;
    turn->schedule->room = 0;
}

// Returns whether the method may begin.
static bool allow(const ProofTurn *turn, uint64_t nodes) {
    budget_allow(turn->budget, turn->limits, nodes);
    return turn->schedule->value == VALUE_UNKNOWN && budget_check(turn->budget);
}

static bool try_short_win(const ProofTurn *turn) {
    int cell;
    int plies = short_win(turn->counts, turn->mover, &cell);
    if (plies)
        conclude_won(turn, turn->mover, cell, plies);
    return plies;
}

// The plies within which a run of fours answers every legal defence, or 0.
static int plies_to_lose(const ProofTurn *turn, int most_plies) {
    WindowCounts *counts = turn->counts;
    MoveList moves;
    counts_legal_cells(counts, turn->mover, &moves);
    budget_spend(turn->budget, counts_scan_nodes(counts));
    int plies = 0;
    for (int i = 0; i < moves.count; i++) {
        FourRun run;
        counts_mark(counts, moves.cell[i], turn->mover);
        bool loses =
            fours_search(counts, opponent(turn->mover), most_plies - (most_plies != ANY_PLIES),
                         turn->prover->table, turn->budget, &run);
        counts_unmark(counts, moves.cell[i]);
        if (!loses)
            return 0;
        plies = run.plies >= plies ? run.plies + 1 : plies;
    }
    return plies;
}

// Where a mark can hurt there are no passes or zones, which leaves runs of fours.
static bool hunt_by_fours(const ProofTurn *turn, Side attacker, int most_plies) {
    FourRun run = {0};
    if (attacker != turn->mover)
        run.plies = plies_to_lose(turn, most_plies);
    else
        fours_search(turn->counts, attacker, most_plies, turn->prover->table, turn->budget, &run);
    if (run.plies)
        conclude_won(turn, attacker, run.cell[0], run.plies);
    else if (!turn->budget->spent)
        turn->schedule->outlook[attacker] = HOPELESS;
    return run.plies;
}

static bool hunt(const ProofTurn *turn, Side attacker, int most_plies) {
    if (!turn->counts->is_monotone)
        return hunt_by_fours(turn, attacker, most_plies);
    const Lemma *lemma =
        best_first_search(turn->prover, (Quarry){attacker, turn->mover, most_plies}, turn->budget,
                          &turn->schedule->outlook[attacker]);
    if (lemma) {
        conclude_won(turn, attacker, lemma->move, lemma->plies);
        turn->schedule->room = most_plies;
    }
    return lemma;
}

typedef struct {
    Prover *prover;
    Side attacker, mover;
    bool is_finished;
    int cell;
} FullSearch;

static void search_fully(void *context, Desk *desk, Budget *budget, bool is_first) {
    FullSearch *search = context;
    Table *table = search->prover->table;
    int cell = exhaustive_solve(&desk->counts, search->attacker, search->mover, table,
                                table->is_shared ? search->prover->claims : NULL, budget);
    if (is_first) {
        search->cell = cell;
        search->is_finished = !budget->spent;
    }
}

// The full search looks for pairings only briefly. On a narrow board it has a better way.
static bool try_pairing(const ProofTurn *turn, Side attacker, uint64_t nodes) {
    Schedule *schedule = turn->schedule;
    LiveCells live;
    if (schedule->is_unpaired[attacker] || opponent(attacker) == turn->counts->board.restricted ||
        live_cells_init(&live, &turn->counts->board) || !allow(turn, nodes))
        return false;
    MoveList pairs;
    schedule->is_paired[attacker] =
        wide_pairing_find(turn->counts, attacker, MANY_SWEEPS, turn->budget, &pairs);
    schedule->is_unpaired[attacker] = !schedule->is_paired[attacker] && !turn->budget->spent;
    return schedule->is_paired[attacker];
}

// Returns whether it has shown that the attacker cannot win; `move` then holds for the mover.
static bool refute(const ProofTurn *turn, Side attacker, uint64_t nodes, int *move) {
    if (try_pairing(turn, attacker, nodes)) {
        *move = likeliest_move(turn);
        return true;
    }
    FullSearch search = {.prover = turn->prover, .attacker = attacker, .mover = turn->mover};
    if (allow(turn, nodes))
        prover_run(turn->prover, search_fully, &search, turn->budget);
    if (!search.is_finished)
        return false;
    *move = search.cell;
    if ((search.cell != NO_CELL) != (attacker == turn->mover))
        return true;
    conclude_won(turn, attacker, search.cell, 0);
    return false;
}

static void search_everything(const ProofTurn *turn, uint64_t nodes) {
    bool *cannot_win = turn->schedule->cannot_win;
    int move;
    if (!cannot_win[turn->mover] &&
        !(cannot_win[turn->mover] = refute(turn, turn->mover, nodes, &move)))
        return;
    // Strategy stealing: the second player has a way not to lose, and the first, with one mark more
    // anywhere, can follow it too.
    if (turn->counts->board.marks == 0 && turn->counts->is_monotone)
        conclude(turn, VALUE_DRAW, likeliest_move(turn));
    else if (refute(turn, opponent(turn->mover), nodes, &move))
        conclude(turn, VALUE_DRAW, move);
}

static bool is_hunting(const ProofTurn *turn, Side attacker) {
    const Schedule *schedule = turn->schedule;
    if (schedule->cannot_win[attacker] || schedule->outlook[attacker] == HOPELESS)
        return false;
    return attacker == turn->mover || turn->counts->board.marks > 0;
}

// The method that has had least of its share. That keeps them fair however the budget is sliced.
static Method next_method(const ProofTurn *turn) {
    const uint64_t *served = turn->schedule->served;
    Method next = FULL_SEARCH;
    if (is_hunting(turn, opponent(turn->mover)) && served[LOSS_HUNT] <= served[next])
        next = LOSS_HUNT;
    if (is_hunting(turn, turn->mover) && served[WIN_HUNT] <= served[next])
        next = WIN_HUNT;
    return next;
}

// What one node of the method counts for. The side whose win looks dearer gets a lesser share.
static uint64_t node_price(const ProofTurn *turn, Method method) {
    const Schedule *schedule = turn->schedule;
    if (method == FULL_SEARCH && !schedule->suits_threats)
        return 1;
    if (method == FULL_SEARCH)
        return board_free_count(&turn->counts->board) > 2 * CELL_BITS ? LEAST_SHARE : LESSER_SHARE;
    Side attacker = method == WIN_HUNT ? turn->mover : opponent(turn->mover);
    bool trails = is_hunting(turn, opponent(attacker)) &&
                  schedule->outlook[attacker] > schedule->outlook[opponent(attacker)];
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
    else if (!turn->counts->is_monotone)
        try_short_win(turn);
    schedule->suits_threats = suits_threats(turn->counts);
    if (turn->counts->is_monotone && !schedule->suits_threats)
        schedule->served[WIN_HUNT] = schedule->served[LOSS_HUNT] = HEAD_START_NODES;
}

void schedule_advance(Schedule *schedule, Prover *prover, Side mover, Budget *budget) {
    ProofTurn turn = {schedule, prover, &prover->desk.counts, mover, budget, budget->limits};
    if (schedule->nodes == 0)
        begin(&turn);
    Method method = next_method(&turn);
    uint64_t price = node_price(&turn, method);
    uint64_t nodes =
        counts_scan_nodes(turn.counts) + (FIRST_TURN_NODES + schedule->served[method]) / price;
    uint64_t nodes_before = budget->nodes;
    if (method == FULL_SEARCH)
        search_everything(&turn, nodes);
    else if (allow(&turn, nodes))
        hunt(&turn, method == WIN_HUNT ? mover : opponent(mover), ANY_PLIES);
    budget_set_limits(budget, turn.limits);
    schedule->nodes += budget->nodes - nodes_before;
    schedule->served[method] += (budget->nodes - nodes_before) * price;
}

static bool cannot_be_quicker(const ProofTurn *turn) {
    const Schedule *schedule = turn->schedule;
    if (schedule->value == VALUE_WIN)
        return try_short_win(turn) || schedule->plies == SHORT_PLIES + 2;
    return schedule->value == VALUE_DRAW || schedule->plies == 2;
}

void schedule_quicken(Schedule *schedule, Prover *prover, Side mover, Budget *budget) {
    ProofTurn turn = {schedule, prover, &prover->desk.counts, mover, budget, budget->limits};
    uint64_t allowed = QUICKER_NODES + schedule->nodes;
    if ((schedule->is_final = cannot_be_quicker(&turn) || schedule->quicker_nodes >= allowed))
        return;
    Side winner = schedule->value == VALUE_WIN ? mover : opponent(mover);
    uint64_t nodes_before = budget->nodes;
    budget_allow(budget, turn.limits, allowed - schedule->quicker_nodes);
    schedule->outlook[winner] = 0;
    schedule->is_final = !hunt(&turn, winner, schedule->plies ? schedule->plies - 2 : ANY_PLIES) &&
                         schedule->outlook[winner] == HOPELESS;
    budget_set_limits(budget, turn.limits);
    schedule->quicker_nodes += budget->nodes - nodes_before;
}

Lemma *schedule_lemma(const Schedule *schedule, const Prover *prover, Side mover) {
    Side winner = schedule->value == VALUE_WIN ? mover : opponent(mover);
    return schedule->room ? best_first_lemma(prover, (Quarry){winner, mover, schedule->room})
                          : NULL;
}
