#include "proof/full/exhaustive.h"

#include "proof/full/bitmask_search.h"
#include "proof/full/wide_pairing.h"

typedef struct {
    WindowCounts *counts;
    Side attacker;
    Table *table;
    Claims *claims;
    Budget *budget;
    // Scratch, kept here so that deep searches need little stack:
    LiveCells live;
    MoveList pairs;
} ExhaustiveSearch;

static int search_position(ExhaustiveSearch *search, Side mover);

static bool move_succeeds(ExhaustiveSearch *search, Side mover, int cell) {
    counts_mark(search->counts, cell, mover);
    bool succeeds = counts_can_move(search->counts, opponent(mover))
                        ? search_position(search, opponent(mover)) == NO_CELL
                        : mover != search->attacker;
    counts_unmark(search->counts, cell);
    return succeeds;
}

// A dead cell is a pass, and a pass is never better than a move, since a mark never hurts its
// owner.
void exhaustive_moves(const WindowCounts *counts, MoveList *moves) {
    Symmetries symmetries = symmetries_of(&counts->board);
    counts_live_cells(counts, moves);
    int count = 0;
    for (int i = 0; i < moves->count; i++)
        if (symmetries_lowest(&symmetries, counts->board.shape, moves->cell[i]) == moves->cell[i])
            moves->cell[count++] = moves->cell[i];
    moves->count = count;
}

// A pairing holds whoever moves, and under any rule, as long as no partner can be a foul.
static bool is_paired(ExhaustiveSearch *search) {
    return wide_pairing_find(search->counts, search->attacker, FEW_SWEEPS, search->budget,
                             &search->pairs) &&
           (search->pairs.count == 0 ||
            opponent(search->attacker) != search->counts->board.restricted);
}

static int search_wide(ExhaustiveSearch *search, Side mover) {
    const WindowCounts *counts = search->counts;
    int threats[2];
    int threat_count = counts_threats(counts, opponent(mover), threats);
    if (threat_count > 1 || (threat_count == 1 && !counts_allow(counts, threats[0], mover)))
        return NO_CELL;
    if (threat_count == 1)
        return move_succeeds(search, mover, threats[0]) ? threats[0] : NO_CELL;
    if (is_paired(search))
        return mover == search->attacker ? NO_CELL : counts_likeliest_cell(counts, mover);
    MoveList moves;
    if (counts->is_monotone)
        exhaustive_moves(counts, &moves);
    else
        counts_legal_cells(counts, mover, &moves);
    for (int i = 0; i < moves.count && !search->budget->spent; i++)
        if (move_succeeds(search, mover, moves.cell[i]))
            return moves.cell[i];
    return NO_CELL;
}

static int search_narrow(ExhaustiveSearch *search, Side mover) {
    BitmaskSearch narrow = {&search->live, search->table, search->claims, .budget = search->budget};
    OpenLines position;
    open_lines_init(&position, &search->live, search->attacker);
    Pairing unused;
    Cells cells =
        bitmask_solve(&narrow, &position, mover == search->attacker ? ATTACKER : DEFENDER, &unused);
    if (cells == ALL_CELLS)
        return counts_likeliest_cell(search->counts, mover);
    return cells ? search->live.cell_of[first_index(cells)] : NO_CELL;
}

static int search_position(ExhaustiveSearch *search, Side mover) {
    const WindowCounts *counts = search->counts;
    Signature signature = signature_with(counts_signature(counts), FACT_EXHAUSTIVE_SEARCH,
                                         2U * search->attacker + mover);
    uint32_t note; // the cell plus one
    if (memo_find(search->table, signature, &note))
        return (int)note - 1;
    uint64_t nodes_before = search->budget->nodes;
    if (!budget_spend(search->budget, counts_scan_nodes(counts)))
        return NO_CELL;
    int cell = counts->is_monotone && live_cells_init(&search->live, &counts->board)
                   ? search_narrow(search, mover)
                   : search_wide(search, mover);
    if (!search->budget->spent)
        memo_store(search->table, signature, (uint32_t)(cell + 1),
                   search->budget->nodes - nodes_before);
    return cell;
}

int exhaustive_solve(WindowCounts *counts, Side attacker, Side mover, Table *table, Claims *claims,
                     Budget *budget) {
    ExhaustiveSearch search = {counts, attacker, table, claims, .budget = budget};
    return search_position(&search, mover);
}
