#include "proof/schedule.h"

#include "proof/exhaustive.h"
#include "proof/live_cells.h"
#include "proof/threat_space.h"

enum {
    FIRST_ROUND_NODES = 1024,
    LESSER_SHARE = 16, // the method less suited to a position gets one part in this many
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

static void hunt_for_win(const ProofRound *round, Side attacker) {
    Schedule *schedule = round->schedule;
    int *effort = &schedule->effort[attacker];
    while (schedule->value == VALUE_UNKNOWN && *effort <= MAX_EFFORT && !round->budget->spent) {
        if (attacker == round->mover) {
            int cell =
                threat_space_win(round->counts, attacker, *effort, round->table, round->budget);
            if (cell != NO_CELL)
                conclude(round, VALUE_WIN, cell);
        } else if (threat_space_loss(round->counts, round->mover, *effort, round->table,
                                     round->budget)) {
            conclude(round, VALUE_LOSS, likeliest_move(round));
        }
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
        conclude(&round, VALUE_WIN, threats[0]);
        return;
    }
    uint64_t nodes = schedule->round_nodes ? 2 * schedule->round_nodes : FIRST_ROUND_NODES;
    schedule->round_nodes = nodes;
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
}
