#include "search/proof/inquiry.h"

#include "search/proof/exhaustive.h"
#include "search/proof/residue.h"
#include "search/proof/threat_space.h"

enum {
    FIRST_ROUND_NODES = 1024,
    LESSER_SHARE = 16, // the method less suited to a position gets one part in this many
};

typedef struct {
    Inquiry *inquiry;
    Tally *tally;
    Side mover;
    Table *table;
    Budget *budget;
} Round;

static void conclude(const Round *round, Value value, int move) {
    round->inquiry->value = value;
    round->inquiry->move = move;
}

// Any move keeps a loss, and the likeliest looks the least odd. It is a block if there is one.
static int likeliest_move(const Round *round) {
    int threats[2];
    if (tally_threats(round->tally, opponent(round->mover), threats))
        return threats[0];
    return tally_likeliest_cell(round->tally);
}

static void hunt_for_win(const Round *round, Side attacker) {
    Inquiry *inquiry = round->inquiry;
    int *effort = &inquiry->effort[attacker];
    while (inquiry->value == VALUE_UNKNOWN && *effort <= MAX_EFFORT && !round->budget->spent) {
        if (attacker == round->mover) {
            int cell =
                threat_space_win(round->tally, attacker, *effort, round->table, round->budget);
            if (cell != NO_CELL)
                conclude(round, VALUE_WIN, cell);
        } else if (threat_space_loss(round->tally, round->mover, *effort, round->table,
                                     round->budget)) {
            conclude(round, VALUE_LOSS, likeliest_move(round));
        }
        *effort += !round->budget->spent;
    }
}

static void search_everything(const Round *round) {
    Inquiry *inquiry = round->inquiry;
    Side mover = round->mover;
    if (!inquiry->cannot_win) {
        int cell = exhaustive_solve(round->tally, mover, mover, round->table, round->budget);
        if (round->budget->spent)
            return;
        if (cell != NO_CELL) {
            conclude(round, VALUE_WIN, cell);
            return;
        }
        inquiry->cannot_win = true;
    }
    if (round->tally->board.marks == 0) {
        // Strategy stealing: the second player has a way not to lose, and the first, with one
        // mark more anywhere, can follow it too.
        conclude(round, VALUE_DRAW, likeliest_move(round));
        return;
    }
    int cell = exhaustive_solve(round->tally, opponent(mover), mover, round->table, round->budget);
    if (round->budget->spent)
        return;
    if (cell == NO_CELL)
        conclude(round, VALUE_LOSS, likeliest_move(round));
    else
        conclude(round, VALUE_DRAW, cell);
}

void inquiry_advance(Inquiry *inquiry, Tally *tally, Side mover, Table *table, Budget *budget) {
    Round round = {inquiry, tally, mover, table, budget};
    int threats[2];
    if (tally_threats(tally, mover, threats)) {
        conclude(&round, VALUE_WIN, threats[0]);
        return;
    }
    uint64_t nodes = inquiry->round_nodes ? 2 * inquiry->round_nodes : FIRST_ROUND_NODES;
    inquiry->round_nodes = nodes;
    Residue residue;
    bool suits_threats = !residue_init(&residue, &tally->board) && threat_space_has_leads(tally);
    uint64_t lesser = tally_scan_nodes(tally) + nodes / LESSER_SHARE;

    Limits limits = budget->limits;
    if (!inquiry->cannot_win) {
        budget_allow(budget, limits, suits_threats ? nodes : lesser);
        hunt_for_win(&round, mover);
    }
    if (tally->board.marks > 0) {
        budget_allow(budget, limits, suits_threats ? nodes : lesser);
        hunt_for_win(&round, opponent(mover));
    }
    if (inquiry->value == VALUE_UNKNOWN) {
        budget_allow(budget, limits, suits_threats ? lesser : nodes);
        search_everything(&round);
    }
    budget_set_limits(budget, limits);
}
