#include "proof/exhaustive.h"

#include "proof/bitmask_search.h"
#include "proof/wide_pairing.h"

typedef struct {
    WindowCounts *counts;
    Side attacker;
    Table *table;
    Budget *budget;
    LiveCells live; // scratch, kept here so that deep searches need little stack
} ExhaustiveSearch;

static int search_position(ExhaustiveSearch *search, Side mover);

static bool move_succeeds(ExhaustiveSearch *search, Side mover, int cell) {
    counts_mark(search->counts, cell, mover);
    bool succeeds = search_position(search, opponent(mover)) == NO_CELL;
    counts_unmark(search->counts, cell);
    return succeeds;
}

// A dead cell is a pass, and a pass is never better than a move, since a mark never hurts its
// owner.
static int try_live_cells(ExhaustiveSearch *search, Side mover) {
    const Board *board = &search->counts->board;
    Symmetries symmetries = symmetries_of(board);
    MoveList moves;
    counts_live_cells(search->counts, &moves);
    for (int i = 0; i < moves.count && !search->budget->spent; i++)
        if (symmetries_lowest(&symmetries, board->shape, moves.cell[i]) == moves.cell[i] &&
            move_succeeds(search, mover, moves.cell[i]))
            return moves.cell[i];
    return NO_CELL;
}

// Erdos and Selfridge: count 2^-n for each open line that lacks n cells. Below one half, a defender
// who always takes the cell worth most keeps the sum below the 1 that a finished line would count.
static bool potential_is_too_low(const WindowCounts *counts, Side attacker) {
    uint64_t potential = 0; // in units of 2^-k
    for (int window = 0; window < counts->window_count; window++)
        if (counts->marks[window][opponent(attacker)] == 0)
            potential += UINT64_C(1) << counts->marks[window][attacker];
    return 2 * potential < UINT64_C(1) << counts->board.shape.k;
}

static int search_wide(ExhaustiveSearch *search, Side mover) {
    int threats[2];
    int threat_count = counts_threats(search->counts, opponent(mover), threats);
    if (threat_count > 0)
        return threat_count == 1 && move_succeeds(search, mover, threats[0]) ? threats[0] : NO_CELL;
    // Both hold whoever moves, and the defender's own lines can only end the game in its favour.
    if (potential_is_too_low(search->counts, search->attacker) ||
        wide_pairing_exists(search->counts, search->attacker))
        return mover == search->attacker ? NO_CELL : counts_likeliest_cell(search->counts);
    return try_live_cells(search, mover);
}

static int search_narrow(ExhaustiveSearch *search, Side mover) {
    Cells cells =
        bitmask_solve(&search->live, search->attacker, mover, search->table, search->budget);
    if (cells == ALL_CELLS)
        return counts_likeliest_cell(search->counts);
    return cells ? search->live.cell_of[first_index(cells)] : NO_CELL;
}

static int search_position(ExhaustiveSearch *search, Side mover) {
    const WindowCounts *counts = search->counts;
    Signature signature =
        signature_with(counts->signature, FACT_EXHAUSTIVE_SEARCH, 2U * search->attacker + mover);
    unsigned note; // the cell plus one
    if (memo_find(search->table, signature, &note))
        return (int)note - 1;
    uint64_t nodes_before = search->budget->nodes;
    if (!budget_spend(search->budget, counts_scan_nodes(counts)))
        return NO_CELL;
    int cell = live_cells_init(&search->live, &counts->board) ? search_narrow(search, mover)
                                                              : search_wide(search, mover);
    if (!search->budget->spent)
        memo_store(search->table, signature, (unsigned)(cell + 1),
                   search->budget->nodes - nodes_before);
    return cell;
}

int exhaustive_solve(WindowCounts *counts, Side attacker, Side mover, Table *table,
                     Budget *budget) {
    ExhaustiveSearch search = {
        .counts = counts, .attacker = attacker, .table = table, .budget = budget};
    return search_position(&search, mover);
}
