#include "search/proof/exhaustive.h"

#include "search/proof/duel.h"
#include "search/proof/wide_pairing.h"

typedef struct {
    Tally *tally;
    Side attacker;
    Table *table;
    Budget *budget;
    Residue residue; // scratch, kept here so that deep searches need little stack
} Search;

static int search_position(Search *search, Side mover);

static bool move_succeeds(Search *search, Side mover, int cell) {
    tally_mark(search->tally, cell, mover);
    bool succeeds = search_position(search, opponent(mover)) == NO_CELL;
    tally_unmark(search->tally, cell);
    return succeeds;
}

// A dead cell is a pass, and a pass is never better than a move, since a mark never hurts its
// owner.
static int try_live_cells(Search *search, Side mover) {
    const Board *board = &search->tally->board;
    Symmetries symmetries = symmetries_of(board);
    MoveList moves;
    tally_live_cells(search->tally, &moves);
    for (int i = 0; i < moves.count && !search->budget->spent; i++)
        if (symmetries_lowest(&symmetries, board->shape, moves.cell[i]) == moves.cell[i] &&
            move_succeeds(search, mover, moves.cell[i]))
            return moves.cell[i];
    return NO_CELL;
}

// Erdos and Selfridge: count 2^-n for each open line that lacks n cells. Below one half, a defender
// who always takes the cell worth most keeps the sum below the 1 that a finished line would count.
static bool potential_is_too_low(const Tally *tally, Side attacker) {
    uint64_t potential = 0; // in units of 2^-k
    for (int window = 0; window < tally->window_count; window++)
        if (tally->marks[window][opponent(attacker)] == 0)
            potential += UINT64_C(1) << tally->marks[window][attacker];
    return 2 * potential < UINT64_C(1) << tally->board.shape.k;
}

static int search_wide(Search *search, Side mover) {
    int threats[2];
    int threat_count = tally_threats(search->tally, opponent(mover), threats);
    if (threat_count > 0)
        return threat_count == 1 && move_succeeds(search, mover, threats[0]) ? threats[0] : NO_CELL;
    // Both hold whoever moves, and the defender's own lines can only end the game in its favour.
    if (potential_is_too_low(search->tally, search->attacker) ||
        wide_pairing_exists(search->tally, search->attacker))
        return mover == search->attacker ? NO_CELL : tally_likeliest_cell(search->tally);
    return try_live_cells(search, mover);
}

static int search_narrow(Search *search, Side mover) {
    Cells cells =
        duel_solve(&search->residue, search->attacker, mover, search->table, search->budget);
    if (cells == ALL_CELLS)
        return tally_likeliest_cell(search->tally);
    return cells ? search->residue.cell_of[first_index(cells)] : NO_CELL;
}

static int search_position(Search *search, Side mover) {
    const Tally *tally = search->tally;
    Signature signature =
        signature_with(tally->signature, FACT_EXHAUSTIVE_SEARCH, 2U * search->attacker + mover);
    unsigned note; // the cell plus one
    if (memo_find(search->table, signature, &note))
        return (int)note - 1;
    uint64_t nodes_before = search->budget->progress.nodes;
    if (!budget_spend(search->budget, tally_scan_nodes(tally)))
        return NO_CELL;
    int cell = residue_init(&search->residue, &tally->board) ? search_narrow(search, mover)
                                                             : search_wide(search, mover);
    if (!search->budget->spent)
        memo_store(search->table, signature, (unsigned)(cell + 1),
                   search->budget->progress.nodes - nodes_before);
    return cell;
}

int exhaustive_solve(Tally *tally, Side attacker, Side mover, Table *table, Budget *budget) {
    Search search = {.tally = tally, .attacker = attacker, .table = table, .budget = budget};
    return search_position(&search, mover);
}
