#include "proof/schedule.h"

#include "proof/exhaustive.h"
#include "proof/live_cells.h"
#include "proof/short_win.h"
#include "proof/threat_space.h"

enum {
    FIRST_ROUND_NODES = 1024,
    QUICKER_NODES = 20000, // for a quicker win, besides as many as the first one took
    LESSER_SHARE = 16,     // the method less suited to a position gets one part in this many
};

typedef struct {
    Schedule *schedule;
    WindowCounts *counts;
    Side mover;
    Table *table;
    Budget *budget;
} ProofRound;

static void conclude(const ProofRound *round, Value value, int move) {
    round->schedule->value = value;
    round->schedule->move = move;
}

// Any move keeps a loss, and the likeliest looks the least odd. It is a block if there is one.
static int likeliest_move(const ProofRound *round) {
    int threats[2];
    if (counts_threats(round->counts, opponent(round->mover), threats))
        return threats[0];
    return counts_likeliest_cell(round->counts);
}

static void conclude_won(const ProofRound *round, Side winner, ThreatWin win) {
    bool movers = winner == round->mover;
    conclude(round, movers ? VALUE_WIN : VALUE_LOSS, movers ? win.cell : likeliest_move(round));
    round->schedule->plies = win.plies;
}

static void hunt_for_win(const ProofRound *round, Side attacker) {
    Schedule *schedule = round->schedule;
    int *effort = &schedule->effort[attacker];
    while (schedule->value == VALUE_UNKNOWN && *effort <= MAX_EFFORT && !round->budget->spent) {
        ThreatWin win = threat_space_search(round->counts, attacker, round->mover, *effort, 0,
                                            round->table, round->budget);
        if (win.plies)
            conclude_won(round, attacker, win);
        *effort += !round->budget->spent;
    }
}

static void search_everything(const ProofRound *round) {
    Schedule *schedule = round->schedule;
    Side mover = round->mover;
    if (!schedule->cannot_win) {
        int cell = exhaustive_solve(round->counts, mover, mover, round->table, round->budget);
        if (round->budget->spent)
            return;
        if (cell != NO_CELL) {
            conclude(round, VALUE_WIN, cell);
            return;
        }
        schedule->cannot_win = true;
    }
    if (round->counts->board.marks == 0) {
        // Strategy stealing: the second player has a way not to lose, and the first, with one
        // mark more anywhere, can follow it too.
        conclude(round, VALUE_DRAW, likeliest_move(round));
        return;
    }
    int cell = exhaustive_solve(round->counts, opponent(mover), mover, round->table, round->budget);
    if (round->budget->spent)
        return;
    if (cell == NO_CELL)
        conclude(round, VALUE_LOSS, likeliest_move(round));
    else
        conclude(round, VALUE_DRAW, cell);
}

void schedule_advance(Schedule *schedule, WindowCounts *counts, Side mover, Table *table,
                      Budget *budget) {
    ProofRound round = {schedule, counts, mover, table, budget};
    int threats[2];
    if (counts_threats(counts, mover, threats)) {
        conclude_won(&round, mover, (ThreatWin){1, threats[0]});
        return;
    }
    uint64_t nodes = FIRST_ROUND_NODES + schedule->spent_nodes;
    uint64_t nodes_before = budget->nodes;
    LiveCells live;
    bool suits_threats = !live_cells_init(&live, &counts->board) && threat_space_has_leads(counts);
    uint64_t lesser = counts_scan_nodes(counts) + nodes / LESSER_SHARE;

    Limits limits = budget->limits;
    if (!schedule->cannot_win) {
        budget_allow(budget, limits, suits_threats ? nodes : lesser);
        hunt_for_win(&round, mover);
    }
    if (counts->board.marks > 0) {
        budget_allow(budget, limits, suits_threats ? nodes : lesser);
        hunt_for_win(&round, opponent(mover));
    }
    if (schedule->value == VALUE_UNKNOWN) {
        budget_allow(budget, limits, suits_threats ? lesser : nodes);
        search_everything(&round);
    }
    budget_set_limits(budget, limits);
    schedule->spent_nodes += budget->nodes - nodes_before;
}

void schedule_quicken(Schedule *schedule, WindowCounts *counts, Side mover, Table *table,
                      Budget *budget) {
    ProofRound round = {schedule, counts, mover, table, budget};
    Side winner = schedule->value == VALUE_WIN ? mover : opponent(mover);
    ThreatWin win = {0};
    if (winner == mover && (win.plies = short_win(counts, mover, &win.cell)))
        conclude_won(&round, winner, win);
    schedule->is_final =
        schedule->value == VALUE_DRAW || win.plies ||
        (schedule->plies && schedule->plies <= (winner == mover ? SHORT_PLIES + 2 : 2));
    while (!schedule->is_final && !win.plies && !budget->spent) {
        uint64_t nodes_before = budget->nodes;
        win = threat_space_search(counts, winner, mover, schedule->quicker_effort,
                                  schedule->plies ? schedule->plies - 2 : 0, table, budget);
        schedule->quicker_nodes += budget->nodes - nodes_before;
        if (win.plies)
            conclude_won(&round, winner, win);
        else if (!budget->spent)
            schedule->is_final = ++schedule->quicker_effort > MAX_EFFORT ||
                                 schedule->quicker_nodes > QUICKER_NODES + schedule->spent_nodes;
    }
}
