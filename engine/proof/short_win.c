// With n moves left for the attacker, only windows that lack n cells or fewer can be finished in
// time, by either side. Where a mark never hurts, a move in none of them is a pass. Under the other
// rules it may still make or lift a foul, or spoil a line of its own, so all moves are tried.
#include "proof/short_win.h"

static int win_within(WindowCounts *counts, Side attacker, int moves);

static bool defence_loses(WindowCounts *counts, Side attacker, int cell, int moves) {
    if (!counts_allow(counts, cell, opponent(attacker)))
        return true;
    counts_mark(counts, cell, opponent(attacker));
    bool loses = win_within(counts, attacker, moves) != NO_CELL;
    counts_unmark(counts, cell);
    return loses;
}

static bool defences_lose(WindowCounts *counts, Side attacker, int moves) {
    int threats[2];
    int count = counts_threats(counts, attacker, threats);
    if (counts_threats_win(counts, attacker, threats, count))
        return true;
    if (moves == 1 || !counts_can_move(counts, opponent(attacker)))
        return false;
    if (count == 1)
        return defence_loses(counts, attacker, threats[0], moves);
    if (counts->is_monotone && win_within(counts, attacker, moves) == NO_CELL)
        return false;
    int weights[MAX_CELLS] = {0};
    counts_weigh(counts, SIDE_X, moves, weights);
    counts_weigh(counts, SIDE_O, moves, weights);
    MoveList defences;
    counts_rank(counts, weights, &defences);
    for (int i = 0; i < defences.count; i++)
        if (!defence_loses(counts, attacker, defences.cell[i], moves))
            return false;
    for (int cell = 0; !counts->is_monotone && cell < shape_cells(counts->board.shape); cell++)
        if (counts->owner[cell] == NO_SIDE && weights[cell] == 0 &&
            !defence_loses(counts, attacker, cell, moves))
            return false;
    return true;
}

static bool attack_wins(WindowCounts *counts, Side attacker, int cell, int moves) {
    if (!counts_allow(counts, cell, attacker))
        return false;
    counts_mark(counts, cell, attacker);
    bool wins = defences_lose(counts, attacker, moves - 1);
    counts_unmark(counts, cell);
    return wins;
}

static int win_within(WindowCounts *counts, Side attacker, int moves) {
    int threats[2];
    if (counts_threats(counts, attacker, threats))
        return threats[0];
    int count = counts_threats(counts, opponent(attacker), threats);
    if (moves == 1 || count > 1)
        return NO_CELL;
    if (count == 1)
        return attack_wins(counts, attacker, threats[0], moves) ? threats[0] : NO_CELL;
    int weights[MAX_CELLS] = {0};
    counts_weigh(counts, attacker, moves, weights);
    if (!counts->is_monotone && moves > 2 && counts->lacking[attacker][moves - 1].count > 0)
        for (int cell = 0; cell < shape_cells(counts->board.shape); cell++)
            weights[cell]++; // a line can be finished with a move to spare
    MoveList attacks;
    counts_rank(counts, weights, &attacks);
    for (int i = 0; i < attacks.count; i++)
        if (attack_wins(counts, attacker, attacks.cell[i], moves))
            return attacks.cell[i];
    return NO_CELL;
}

int short_win(WindowCounts *counts, Side attacker, int *cell) {
    for (int moves = 1; moves <= SHORT_MOVES; moves++)
        if ((*cell = win_within(counts, attacker, moves)) != NO_CELL)
            return 2 * moves - 1;
    return 0;
}
