#include "proof/tactics.h"

#include <limits.h>

// ---- Short wins
//
// With n moves left for the attacker, only windows that lack n cells or fewer can be finished in
// time, by either side. Where a mark never hurts, a move in none of them is a pass. Under the other
// rules it may still make or lift a foul, or spoil a line of its own, so all moves are tried.

static int win_within(WindowCounts *counts, Side attacker, int moves);

static bool defence_loses(WindowCounts *counts, Side attacker, int cell, int moves) {
    if (!counts_is_legal(counts, cell, opponent(attacker)))
        return true;
    counts_mark(counts, cell, opponent(attacker));
    bool loses = win_within(counts, attacker, moves) != NO_CELL;
    counts_unmark(counts, cell);
    return loses;
}

// With the defender to move, and `moves` left for the attacker.
static bool defences_lose(WindowCounts *counts, Side attacker, int moves) {
    int threats[2];
    int count = counts_threats(counts, attacker, threats);
    if (counts_threats_win(counts, attacker, threats, count))
        return true;
    if (moves == 1 || board_is_drawn(&counts->board))
        return false;
    if (count == 1)
        return defence_loses(counts, attacker, threats[0], moves);
    if (counts_must_pass(counts, opponent(attacker)))
        return win_within(counts, attacker, moves) != NO_CELL;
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
    if (!counts_is_legal(counts, cell, attacker))
        return false;
    counts_mark(counts, cell, attacker);
    bool wins = defences_lose(counts, attacker, moves - 1);
    counts_unmark(counts, cell);
    return wins;
}

// With the attacker to move: the first move of a win within `moves`, or NO_CELL.
static int win_within(WindowCounts *counts, Side attacker, int moves) {
    int threats[2];
    if (counts_threats(counts, attacker, threats))
        return threats[0];
    int count = counts_threats(counts, opponent(attacker), threats);
    if (moves == 1 || count > 1)
        return NO_CELL;
    if (count == 1)
        return attack_wins(counts, attacker, threats[0], moves) ? threats[0] : NO_CELL;
    bool has_spare_move =
        !counts->is_monotone && moves > 2 && counts->lacking[attacker][moves - 1].count > 0;
    // The defender must then move, and may have no way but to lift a foul.
    if (has_spare_move && counts_must_pass(counts, attacker))
        return defences_lose(counts, attacker, moves - 1) ? PASS : NO_CELL;
    int weights[MAX_CELLS] = {0};
    counts_weigh(counts, attacker, moves, weights);
    for (int cell = 0; has_spare_move && cell < shape_cells(counts->board.shape); cell++)
        weights[cell]++;
    MoveList attacks;
    counts_rank(counts, weights, &attacks);
    for (int i = 0; i < attacks.count; i++)
        if (attack_wins(counts, attacker, attacks.cell[i], moves))
            return attacks.cell[i];
    return NO_CELL;
}

int short_win(WindowCounts *counts, Side attacker, int *move) {
    for (int moves = 1; moves <= SHORT_MOVES; moves++)
        if ((*move = win_within(counts, attacker, moves)) != NO_CELL)
            return 2 * moves - 1;
    return 0;
}

// ---- Runs of fours

enum { QUICK_SEARCH_FOURS = 40 };

typedef struct {
    WindowCounts *counts;
    Side attacker;
    int most_plies;
    Table *table; // NULL in a quick search
    Budget *budget;
    int tries_left;
    FourRun *run;
} FourSearch;

static bool extend(FourSearch *search, int ply);

static bool four_wins(FourSearch *search, int ply, int cell) {
    WindowCounts *counts = search->counts;
    bool may_go_on = budget_spend(search->budget, 1) || !search->table;
    if (!may_go_on || search->tries_left-- <= 0 || !counts_is_legal(counts, cell, search->attacker))
        return false;
    counts_mark(counts, cell, search->attacker);
    int threats[2] = {NO_CELL, NO_CELL};
    int count = counts_threats(counts, search->attacker, threats);
    FourRun *run = search->run;
    run->cell[ply] = (int16_t)cell;
    run->cell[ply + 1] = (int16_t)threats[0];
    bool wins = counts_threats_win(counts, search->attacker, threats, count);
    if (wins) {
        run->cell[ply + 2] = (int16_t)threats[count > 1];
        run->plies = ply + 3;
    } else if (count == 1 && ply + 5 <= search->most_plies &&
               counts_is_legal(counts, threats[0], opponent(search->attacker))) {
        counts_mark(counts, threats[0], opponent(search->attacker));
        wins = extend(search, ply + 2);
        counts_unmark(counts, threats[0]);
    }
    counts_unmark(counts, cell);
    return wins;
}

static bool window_holds(Window window, int k, int cell) {
    int offset = cell - window.first;
    return offset >= 0 && offset < k * window.step && offset % window.step == 0;
}

// Lists the fours in a window with `last`, or anywhere if that is NO_CELL, the newest first. Where
// a mark never hurts, a double four wins, so it is listed alone, wherever it is.
static void list_fours(const FourSearch *search, int last, MoveList *fours) {
    const WindowCounts *counts = search->counts;
    const WindowList *list = &counts->lacking[search->attacker][2];
    CellSet seen = {0};
    int16_t threat_after[MAX_CELLS];
    fours->count = 0;
    for (int i = list->count - 1; i >= 0; i--) {
        int window = list->window[i];
        if (!counts_lacks(counts, window, search->attacker, 2))
            continue;
        int gaps[MAX_SIDE];
        counts_gaps(counts, window, gaps);
        bool follows =
            last == NO_CELL || window_holds(counts->windows[window], counts->board.shape.k, last);
        for (int j = 0; j < 2; j++) {
            bool is_new = !bits_have(seen.word, gaps[j]);
            if (!is_new && threat_after[gaps[j]] != gaps[!j] && counts->is_monotone) {
                fours->count = 1;
                fours->cell[0] = (int16_t)gaps[j];
                return;
            }
            if (is_new && follows)
                fours->cell[fours->count++] = (int16_t)gaps[j];
            bits_add(seen.word, gaps[j]);
            threat_after[gaps[j]] = (int16_t)gaps[!j];
        }
    }
}

static bool try_fours(FourSearch *search, int ply, int last) {
    MoveList fours;
    list_fours(search, last, &fours);
    for (int i = 0; i < fours.count; i++)
        if (four_wins(search, ply, fours.cell[i]))
            return true;
    return false;
}

// The defender's own four must be blocked, and by a four. The table remembers only failures.
static bool extend(FourSearch *search, int ply) {
    int threats[2];
    int count = counts_threats(search->counts, opponent(search->attacker), threats);
    if (count > 0)
        return count == 1 && four_wins(search, ply, threats[0]);
    if (!search->table)
        return try_fours(search, ply, ply > 0 ? search->run->cell[ply - 2] : NO_CELL);
    int plies_left = search->most_plies == ANY_PLIES ? ANY_PLIES : search->most_plies - ply;
    Signature signature = signature_with(counts_signature(search->counts), KEY_FOURS,
                                         2U * (unsigned)plies_left + search->attacker);
    uint32_t failed;
    if (table_find_result(search->table, signature, &failed))
        return false;
    uint64_t nodes_before = search->budget->nodes;
    if (try_fours(search, ply, NO_CELL))
        return true;
    if (!search->budget->spent && search->budget->nodes > nodes_before)
        table_store_result(search->table, signature, 0, search->budget->nodes - nodes_before);
    return false;
}

static bool find_run(FourSearch search) {
    int threats[2];
    if (!counts_threats(search.counts, search.attacker, threats))
        return search.most_plies >= 3 && extend(&search, 0);
    search.run->plies = 1;
    search.run->cell[0] = (int16_t)threats[0];
    return search.most_plies >= 1;
}

bool fours_quick_search(WindowCounts *counts, Side attacker, int most_plies, Budget *budget,
                        FourRun *run) {
    return find_run(
        (FourSearch){counts, attacker, most_plies, NULL, budget, QUICK_SEARCH_FOURS, run});
}

bool fours_search(WindowCounts *counts, Side attacker, int most_plies, Table *table, Budget *budget,
                  FourRun *run) {
    return find_run((FourSearch){counts, attacker, most_plies, table, budget, INT_MAX, run});
}
