// With n moves left for the attacker, only windows that lack n cells or fewer can be finished in
// time, by either side. A move in none of them is a pass.
#include "proof/short_win.h"

static int win_within(WindowCounts *counts, Side attacker, int moves);

static bool defence_loses(WindowCounts *counts, Side attacker, int cell, int moves) {
    counts_mark(counts, cell, opponent(attacker));
    bool loses = win_within(counts, attacker, moves) != NO_CELL;
    counts_unmark(counts, cell);
    return loses;
}

static bool defences_lose(WindowCounts *counts, Side attacker, int moves) {
    int threats[2];
    int count = counts_threats(counts, attacker, threats);
    if (count > 1 || moves == 1)
        return count > 1;
    if (count == 1)
        return defence_loses(counts, attacker, threats[0], moves);
    if (win_within(counts, attacker, moves) == NO_CELL)
        return false;
    int weights[MAX_CELLS] = {0};
    counts_weigh(counts, SIDE_X, moves, weights);
    counts_weigh(counts, SIDE_O, moves, weights);
    MoveList defences;
    counts_rank(counts, weights, &defences);
    for (int i = 0; i < defences.count; i++)
        if (!defence_loses(counts, attacker, defences.cell[i], moves))
            return false;
    return true;
}

static bool attack_wins(WindowCounts *counts, Side attacker, int cell, int moves) {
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
