#include "proof/full/search.h"

#include "proof/full/lines.h"
#include "proof/full/pairing.h"
#include "proof/table.h"

// ---- The narrow search
//
// It plays the real game: the defender's own lines and threats count throughout.
//
// Proving that a poor defence loses is costly, and needless if another holds. So a first, selective
// pass gives up on a position after a few defences. What it finds to hold does hold, since it
// leaves out no attack; what it finds to be lost only orders the moves of the complete pass.

enum {
    PAIRING_TRIES = 8,      // defences that are tried for a pairing before any is searched
    SHORTFALL_WEIGHT = 150, // what one cell nearer to a pairing adds to a defence's weight
    SELECTIVE_DEFENCES = 5,
    BUSY_PLIES = 24, // deeper than this, subtrees are too small to be worth dividing
};

// A result in the table is 0 if the attacker cannot win, and else a cell's index and one of these.
enum { LIKELY_WIN = CELL_BITS, PROVED_WIN = 2 * CELL_BITS };

static Cells attack(NarrowSearch *search, const OpenLines *position);
static Cells defend(NarrowSearch *search, const OpenLines *position, Pairing *pairing);

void open_lines_init(OpenLines *position, const LiveCells *live, Side attacker) {
    position->lines[ATTACKER] = live->lines[attacker];
    position->lines[DEFENDER] = live->lines[opponent(attacker)];
    position->taken[ATTACKER] = position->taken[DEFENDER] = 0;
    position->symmetries = (1U << live->symmetry_count) - 1;
}

void open_lines_play(OpenLines *after, const OpenLines *before, const LiveCells *live, Aim mover,
                     Cells move) {
    lines_advance(&after->lines[mover], &before->lines[mover], move);
    lines_block(&after->lines[!mover], &before->lines[!mover], move);
    after->taken[mover] = before->taken[mover] | move;
    after->taken[!mover] = before->taken[!mover];
    after->symmetries = before->symmetries;
    for (int i = 0; before->symmetries >> i; i++)
        if (live->image[i][first_index(move)] != first_index(move))
            after->symmetries &= ~(1U << i);
}

Cells open_lines_images(const OpenLines *position, const LiveCells *live, Cells move) {
    Cells images = move;
    for (int i = 0; position->symmetries >> i; i++)
        if (position->symmetries >> i & 1)
            images |= cell_at(live->image[i][first_index(move)]);
    return images;
}

// 0 where threads do not keep out of each other's way.
static uint64_t busy_key(const NarrowSearch *search, const OpenLines *position, Aim mover,
                         Cells move) {
    if (!search->busy || cell_count(position->taken[0] | position->taken[1]) >= BUSY_PLIES)
        return 0;
    return scramble(scramble(position->taken[mover] | move) + position->taken[!mover]);
}

void narrow_set_busy(const NarrowSearch *search, const OpenLines *position, Aim mover, Cells move,
                     bool value) {
    uint64_t key = busy_key(search, position, mover, move);
    if (key)
        set_busy(search->busy, key, value);
}

// A mirror image of a busy move would be the same work again, and the table would not know it.
Cells narrow_next_move(const NarrowSearch *search, const OpenLines *position, Aim mover,
                       const MoveOrder *order, Cells moves) {
    for (Cells left = moves; left;) {
        Cells move = cell_at(order_heaviest(order, left));
        uint64_t key = busy_key(search, position, mover, move);
        if (!key || !is_busy(search->busy, key))
            return move;
        left &= ~open_lines_images(position, search->live, move);
    }
    return cell_at(order_heaviest(order, moves));
}

// If an attack fails to a pairing, that is put in `pairing`.
static bool move_succeeds(NarrowSearch *search, const OpenLines *position, Aim mover, Cells move,
                          Pairing *pairing) {
    OpenLines next;
    open_lines_play(&next, position, search->live, mover, move);
    narrow_set_busy(search, position, mover, move, true);
    Cells answer = mover == ATTACKER ? defend(search, &next, pairing) : attack(search, &next);
    narrow_set_busy(search, position, mover, move, false);
    return !answer;
}

static Signature signature_of(const OpenLines *position) {
    Signature signature = {0};
    for (int i = 0; i < position->lines[ATTACKER].count; i++)
        signature = signature_with(signature, KEY_ATTACKER_LINE, position->lines[ATTACKER].line[i]);
    for (int i = 0; i < position->lines[DEFENDER].count; i++)
        signature = signature_with(signature, KEY_DEFENDER_LINE, position->lines[DEFENDER].line[i]);
    return signature;
}

// `likely` is the move that won in the selective pass, or 0.
static Cells try_attacks(NarrowSearch *search, const OpenLines *position, Tactics mine,
                         Cells likely) {
    MoveOrder order;
    order_moves(&order, &position->lines[ATTACKER], &position->lines[DEFENDER]);
    Cells moves = order_playable(&order, mine, find_tactics(&position->lines[DEFENDER]));
    Cells move = moves & likely || !moves ? likely : cell_at(order_heaviest(&order, moves));
    while (moves && !search->budget->spent) {
        Pairing pairing;
        pairing_init(&pairing, moves & ~move);
        if (move_succeeds(search, position, ATTACKER, move, &pairing))
            return move;
        moves &= pairing.cells & ~open_lines_images(position, search->live, move);
        move = moves ? narrow_next_move(search, position, ATTACKER, &order, moves) : 0;
    }
    return 0;
}

// An OR node. Returns cells that win, or 0.
static Cells attack(NarrowSearch *search, const OpenLines *position) {
    Cells threats = lines_threats(&position->lines[DEFENDER]);
    if (several(threats) || position->lines[ATTACKER].count == 0 ||
        !budget_spend(search->budget, 1))
        return 0;
    Pairing unused;
    pairing_init(&unused, 0);
    if (threats)
        return move_succeeds(search, position, ATTACKER, threats, &unused) ? threats : 0;
    Tactics mine = find_tactics(&position->lines[ATTACKER]);
    if (mine.forks)
        return mine.forks; // the defender has no threat, so can only block one prong

    Signature signature = signature_of(position);
    unsigned win = search->is_selective ? LIKELY_WIN : PROVED_WIN;
    uint32_t result = 0;
    bool known = table_find_result(search->table, signature, &result);
    Cells move = result ? cell_at((int)(result % CELL_BITS)) : 0;
    if (known && (result == 0 || result >= win))
        return move;
    uint64_t nodes_before = search->budget->nodes;
    move = try_attacks(search, position, mine, move);
    if (!search->budget->spent)
        table_store_result(search->table, signature, move ? win + (unsigned)first_index(move) : 0,
                           search->budget->nodes - nodes_before);
    return move;
}

// A move and a pairing together meet every line of the attacker, even if the attacker owns all the
// other cells. So they answer any other attack outside of their cells too.
static int shortfall_after(const NarrowSearch *search, const OpenLines *position, Cells move,
                           Pairing *pairing) {
    Lines left;
    lines_block(&left, &position->lines[ATTACKER], move);
    budget_spend(search->budget, 1);
    int shortfall = pairing_shortfall(&left, pairing);
    if (shortfall == 0)
        pairing->cells |= move;
    return shortfall;
}

// First looks for a defence that leaves a pairing, which needs no search.
static Cells try_defences(NarrowSearch *search, const OpenLines *position, Tactics mine,
                          Pairing *pairing) {
    MoveOrder order;
    order_moves(&order, &position->lines[DEFENDER], &position->lines[ATTACKER]);
    Cells moves = order_playable(&order, mine, find_tactics(&position->lines[ATTACKER]));
    Cells untried = moves;
    Cells *killer = &search->killers[cell_count(position->taken[DEFENDER])];
    for (int i = 0; untried && i < PAIRING_TRIES; i++) {
        int index = *killer & untried ? first_index(*killer) : order_heaviest(&order, untried);
        int shortfall = shortfall_after(search, position, cell_at(index), pairing);
        if (shortfall == 0)
            return *killer = cell_at(index);
        order.weight[index] += (2 * MAX_LINES - shortfall) * SHORTFALL_WEIGHT;
        untried ^= cell_at(index);
    }
    int most_tries = search->is_selective ? SELECTIVE_DEFENCES : CELL_BITS;
    for (int tries = 0; moves && tries < most_tries && !search->budget->spent; tries++) {
        Cells move = tries == 0 ? cell_at(order_heaviest(&order, moves))
                                : narrow_next_move(search, position, DEFENDER, &order, moves);
        if (move_succeeds(search, position, DEFENDER, move, NULL))
            return move;
        moves &= ~open_lines_images(position, search->live, move);
    }
    return 0;
}

// An AND node. Returns cells that hold, or 0.
static Cells defend(NarrowSearch *search, const OpenLines *position, Pairing *pairing) {
    Cells threats = lines_threats(&position->lines[ATTACKER]);
    if (several(threats) || !budget_spend(search->budget, 1))
        return 0;
    if (threats) {
        bool holds = shortfall_after(search, position, threats, pairing) == 0 ||
                     move_succeeds(search, position, DEFENDER, threats, NULL);
        return holds ? threats : 0;
    }
    Tactics mine = find_tactics(&position->lines[DEFENDER]);
    if (mine.forks)
        return mine.forks;
    return position->lines[ATTACKER].count == 0 ? ALL_CELLS
                                                : try_defences(search, position, mine, pairing);
}

Cells narrow_solve(NarrowSearch *search, const OpenLines *position, Aim mover, Pairing *pairing) {
    for (search->is_selective = true;; search->is_selective = false) {
        Cells cells =
            mover == ATTACKER ? attack(search, position) : defend(search, position, pairing);
        bool attacker_wins = (mover == ATTACKER) == (cells != 0);
        if (!attacker_wins || !search->is_selective)
            return cells;
    }
}

// ---- The wide search

typedef struct {
    WindowCounts *counts;
    Side attacker;
    Table *table;
    BusyTable *busy;
    Budget *budget;
    // Scratch, kept here so that deep searches need little stack:
    LiveCells live;
    MoveList pairs;
} WideSearch;

static int search_position(WideSearch *search, Side mover);

static bool wide_move_succeeds(WideSearch *search, Side mover, int move) {
    counts_make_move(search->counts, move, mover);
    bool succeeds = board_is_drawn(&search->counts->board)
                        ? mover != search->attacker
                        : search_position(search, opponent(mover)) == NO_CELL;
    counts_unmake_move(search->counts, move);
    return succeeds;
}

// A dead cell is a pass, and a pass is never better than a move if a mark never hurts its owner.
void full_search_moves(const WindowCounts *counts, Side mover, MoveList *moves) {
    if (!counts->is_monotone) {
        counts_legal_moves(counts, mover, moves);
        return;
    }
    Symmetries symmetries = symmetries_of(&counts->board);
    counts_live_cells(counts, moves);
    int count = 0;
    for (int i = 0; i < moves->count; i++)
        if (symmetries_lowest(&symmetries, counts->board.shape, moves->cell[i]) == moves->cell[i])
            moves->cell[count++] = moves->cell[i];
    moves->count = count;
}

// A pairing holds whoever moves, and under any rule, as long as no partner can be a foul.
bool full_search_pairs(const WindowCounts *counts, Side attacker, int sweeps, Budget *budget,
                       MoveList *pairs) {
    return wide_pairing_find(counts, attacker, sweeps, budget, pairs) &&
           (pairs->count == 0 || opponent(attacker) != counts->board.restricted);
}

static int search_wide(WideSearch *search, Side mover) {
    const WindowCounts *counts = search->counts;
    int threats[2];
    int threat_count = counts_threats(counts, opponent(mover), threats);
    if (threat_count > 1 || (threat_count == 1 && !counts_is_legal(counts, threats[0], mover)))
        return NO_CELL;
    if (threat_count == 1)
        return wide_move_succeeds(search, mover, threats[0]) ? threats[0] : NO_CELL;
    if (full_search_pairs(counts, search->attacker, FEW_SWEEPS, search->budget, &search->pairs))
        return mover == search->attacker ? NO_CELL : counts_likeliest_move(counts, mover);
    MoveList moves;
    full_search_moves(counts, mover, &moves);
    for (int i = 0; i < moves.count && !search->budget->spent; i++)
        if (wide_move_succeeds(search, mover, moves.cell[i]))
            return moves.cell[i];
    return NO_CELL;
}

static int search_narrow(WideSearch *search, Side mover) {
    NarrowSearch narrow = {&search->live, search->table, search->busy, .budget = search->budget};
    OpenLines position;
    open_lines_init(&position, &search->live, search->attacker);
    Pairing unused;
    pairing_init(&unused, 0);
    Cells cells =
        narrow_solve(&narrow, &position, mover == search->attacker ? ATTACKER : DEFENDER, &unused);
    if (cells == ALL_CELLS)
        return counts_likeliest_move(search->counts, mover);
    return cells ? search->live.cell_of[first_index(cells)] : NO_CELL;
}

static int search_position(WideSearch *search, Side mover) {
    const WindowCounts *counts = search->counts;
    Signature signature =
        signature_with(counts_signature(counts), KEY_FULL_SEARCH, 2U * search->attacker + mover);
    uint32_t result; // the move plus one
    if (table_find_result(search->table, signature, &result))
        return (int)result - 1;
    uint64_t nodes_before = search->budget->nodes;
    if (!budget_spend(search->budget, counts_scan_nodes(counts)))
        return NO_CELL;
    int cell = counts->is_monotone && live_cells_init(&search->live, &counts->board)
                   ? search_narrow(search, mover)
                   : search_wide(search, mover);
    if (!search->budget->spent)
        table_store_result(search->table, signature, (uint32_t)(cell + 1),
                           search->budget->nodes - nodes_before);
    return cell;
}

int full_search(WindowCounts *counts, Side attacker, Side mover, Table *table, BusyTable *busy,
                Budget *budget) {
    WideSearch search = {counts, attacker, table, busy, .budget = budget};
    return search_position(&search, mover);
}
