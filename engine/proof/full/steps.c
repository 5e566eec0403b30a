#include "proof/full/lines.h"
#include "proof/full/pairing.h"
#include "proof/full/search.h"

// A window that is open for one side in the first position.
typedef struct {
    Cells lacking;
    uint64_t key;
} KeyedWindow;

typedef struct {
    const ProofWalk *walk;
    BitmaskSearch search;
    CellSet owned[2];
    int window_count[2]; // by aim
    KeyedWindow windows[2][MAX_WINDOWS];
    uint64_t cell_key[CELL_BITS];
} LineWalk;

static Citation narrow_write_move(LineWalk *walk, const OpenLines *position, Cells *reach);

static StepNumber walk_recall(const ProofWalk *walk, Signature signature) {
    StepNumber step;
    signature = signature_with(signature, FACT_WRITTEN, walk->side);
    return memo_find_bits(walk->table, signature, MEMO_NUMBER_BITS, &step) ? step : 0;
}

static void walk_remember(const ProofWalk *walk, Signature signature, StepNumber step,
                          uint64_t work) {
    signature = signature_with(signature, FACT_WRITTEN, walk->side);
    if (step)
        memo_store_bits(walk->table, signature, MEMO_NUMBER_BITS, step, work);
}

static Side side_of(const LineWalk *walk, Aim aim) {
    return aim == walk->walk->aim ? walk->walk->side : opponent(walk->walk->side);
}

static int16_t cell_of(const LineWalk *walk, Cells cells) {
    return (int16_t)walk->search.live->cell_of[first_index(cells)];
}

static StepHead narrow_head_of(const LineWalk *walk, int move) {
    return (StepHead){walk->walk->side, walk->owned, move};
}

static void start(LineWalk *walk, OpenLines *position, const ProofWalk *outer,
                  const LiveCells *live) {
    const WindowCounts *counts = outer->counts;
    walk->walk = outer;
    walk->search = (BitmaskSearch){live, outer->table, .budget = outer->budget};
    open_lines_init(position, live, side_of(walk, ATTACKER));
    for (Aim aim = ATTACKER; aim <= DEFENDER; aim++) {
        Side side = side_of(walk, aim);
        walk->owned[side] = counts->owned[side];
        walk->window_count[aim] = 0;
        for (int window = 0; window < counts->window_count; window++) {
            if (counts->marks[window][opponent(side)] > 0)
                continue;
            KeyedWindow *keyed = &walk->windows[aim][walk->window_count[aim]++];
            *keyed = (KeyedWindow){0, scramble(2U * (unsigned)(MAX_CELLS + window) + side)};
            for (int i = 0; i < counts->board.shape.k; i++)
                keyed->lacking |= live->bit_of[window_cell(counts->windows[window], i)];
        }
    }
    for (int cell = 0; cell < shape_cells(counts->board.shape); cell++)
        if (live->bit_of[cell])
            walk->cell_key[first_index(live->bit_of[cell])] = scramble((uint64_t)cell + 1);
}

// A step fits every position with the same open windows and the same free cells in them. Should
// two others share a key, the certificate fails; it cannot prove anything false.
static Signature signature_of(const LineWalk *walk, const OpenLines *position) {
    uint64_t key = 0;
    Cells live = 0;
    for (Aim aim = ATTACKER; aim <= DEFENDER; aim++) {
        for (int i = 0; i < walk->window_count[aim]; i++) {
            const KeyedWindow *window = &walk->windows[aim][i];
            uint64_t if_open = window->lacking & position->taken[!aim] ? 0 : UINT64_MAX;
            key += window->key & if_open;
            live |= window->lacking & ~position->taken[aim] & if_open;
        }
    }
    for (; live; live = without_first(live))
        key += walk->cell_key[first_index(live)];
    return (Signature){key, 0};
}

static StepNumber narrow_write_pairing(const LineWalk *walk, int move, const Pairing *pairing) {
    int16_t cells[CELL_BITS] = {0};
    int count = 0;
    for (int i = 0; i < pairing->count; i++) {
        cells[count++] = cell_of(walk, pairing->pair[i]);
        cells[count++] = cell_of(walk, without_first(pairing->pair[i]));
    }
    return certificate_pairing(walk->walk->certificate, narrow_head_of(walk, move), cells, count);
}

static Citation narrow_write_reply(LineWalk *walk, const OpenLines *position, Cells reply,
                                   Cells *reach) {
    Aim other = !walk->walk->aim;
    OpenLines next;
    open_lines_play(&next, position, walk->search.live, other, reply);
    bits_add(walk->owned[side_of(walk, other)].word, cell_of(walk, reply));
    Citation step = narrow_write_move(walk, &next, reach);
    bits_remove(walk->owned[side_of(walk, other)].word, cell_of(walk, reply));
    return step;
}

static StepNumber write_threat(LineWalk *walk, const OpenLines *position, int move, Cells threats) {
    Citation then = {0};
    if (!several(threats) &&
        !(then = narrow_write_reply(walk, position, threats, &(Cells){0})).number)
        return 0;
    return certificate_threat(walk->walk->certificate, narrow_head_of(walk, move),
                              cell_of(walk, threats), then,
                              several(threats) ? cell_of(walk, without_first(threats)) : 0);
}

// Writes a fork for each of `replies`, none of which parries them all. Returns how many it took.
static int write_forks(const LineWalk *walk, const Lines *lines, Cells forks, Cells replies,
                       Rebuttal rebuttals[]) {
    int count = 0;
    for (; forks && replies; forks = without_first(forks)) {
        Cells fork = first_cell(forks);
        Lines after;
        lines_advance(&after, lines, fork);
        Cells prongs = lines_threats(&after);
        for (int left_out = 0; left_out < 3; left_out++) { // no cell is in all three pairs
            Cells third = first_cell(without_first(without_first(prongs)));
            Cells pair = left_out == 0   ? prongs
                         : left_out == 1 ? without_first(prongs)
                                         : first_cell(prongs) | third;
            pair = first_cell(pair) | first_cell(without_first(pair));
            if (!several(pair) || !(replies & ~(fork | pair)))
                continue;
            replies &= fork | pair;
            StepNumber step = certificate_threat(
                walk->walk->certificate, narrow_head_of(walk, cell_of(walk, fork)),
                cell_of(walk, pair), (Citation){0}, cell_of(walk, without_first(pair)));
            rebuttals[count++] = (Rebuttal){NO_CELL, .step = {step, true}};
        }
    }
    return count;
}

// The replies that the search skips are dominated or mirror images, which the checker sees itself.
static StepNumber narrow_write_quiet(LineWalk *walk, const OpenLines *position, int move) {
    const Lines *own = &position->lines[walk->walk->aim];
    const Lines *other = &position->lines[!walk->walk->aim];
    MoveOrder order;
    order_moves(&order, other, own);
    Tactics tactics = find_tactics(own);
    Cells replies = order_playable(&order, find_tactics(other), tactics);
    Rebuttal rebuttals[CELL_BITS];
    int count = write_forks(walk, own, tactics.forks, order.worthwhile & ~replies, rebuttals);
    while (replies) {
        Cells reply = cell_at(order_heaviest(&order, replies));
        Cells reach = ALL_CELLS;
        Citation step = narrow_write_reply(walk, position, reply, &reach);
        if (!step.number)
            return 0;
        rebuttals[count++] = (Rebuttal){
            (int16_t)(reach == ALL_CELLS ? cell_of(walk, reply) : NO_CELL), .step = step};
        replies &= reach & ~open_lines_images(position, walk->search.live, reply);
    }
    return certificate_step(walk->walk->certificate, narrow_head_of(walk, move), rebuttals, count);
}

static StepNumber narrow_write_replies(LineWalk *walk, const OpenLines *position, int move) {
    if (position->lines[ATTACKER].count == 0)
        return narrow_write_pairing(walk, move, &(Pairing){0});
    Cells threats = lines_threats(&position->lines[walk->walk->aim]);
    return threats ? write_threat(walk, position, move, threats)
                   : narrow_write_quiet(walk, position, move);
}

// If the step is a pairing, sets `reach` to the only cells where another reply would matter.
static Citation narrow_write_move(LineWalk *walk, const OpenLines *position, Cells *reach) {
    const ProofWalk *outer = walk->walk;
    Signature signature = signature_of(walk, position);
    StepNumber step = walk_recall(outer, signature);
    if (step)
        return (Citation){step, false};
    uint64_t nodes_before = outer->budget->nodes;
    Pairing pairing;
    pairing.cells = ALL_CELLS;
    pairing.count = -1;
    Cells moves = bitmask_solve(&walk->search, position, outer->aim, &pairing);
    if (outer->budget->spent)
        return (Citation){0};
    if (position->lines[ATTACKER].count == 0)
        return (Citation){narrow_write_replies(walk, position, NO_CELL), true};
    int move = cell_of(walk, moves);
    if (pairing.count >= 0) {
        *reach = pairing.cells;
        return (Citation){narrow_write_pairing(walk, move, &pairing), true};
    }
    OpenLines next;
    open_lines_play(&next, position, walk->search.live, outer->aim, first_cell(moves));
    bits_add(walk->owned[outer->side].word, move);
    step = narrow_write_replies(walk, &next, move);
    bits_remove(walk->owned[outer->side].word, move);
    if (several(lines_threats(&next.lines[outer->aim])))
        return (Citation){step, true};
    walk_remember(outer, signature, step, outer->budget->nodes - nodes_before);
    return (Citation){step, false};
}

static Citation bitmask_write_move(const ProofWalk *walk, const LiveCells *live) {
    LineWalk lines;
    OpenLines position;
    start(&lines, &position, walk, live);
    return narrow_write_move(&lines, &position, &(Cells){0});
}

static StepNumber bitmask_write_replies(const ProofWalk *walk, const LiveCells *live, int move) {
    LineWalk lines;
    OpenLines position;
    start(&lines, &position, walk, live);
    return narrow_write_replies(&lines, &position, move);
}

static Citation write_move(const ProofWalk *walk);

static StepHead head_of(const ProofWalk *walk, int move) {
    return (StepHead){walk->side, walk->counts->owned, move};
}

// Returns 0 if there is none.
static StepNumber write_pairing(const ProofWalk *walk, int move, int sweeps) {
    MoveList pairs;
    if (walk->aim == ATTACKER ||
        !wide_pairing_find(walk->counts, opponent(walk->side), sweeps, walk->budget, &pairs))
        return 0;
    return certificate_pairing(walk->certificate, head_of(walk, move), pairs.cell, pairs.count);
}

static Citation write_reply(const ProofWalk *walk, int cell) {
    counts_mark(walk->counts, cell, opponent(walk->side));
    Citation step = write_move(walk);
    counts_unmark(walk->counts, cell);
    return step;
}

static StepNumber write_quiet(const ProofWalk *walk, int move) {
    MoveList replies;
    exhaustive_moves(walk->counts, &replies);
    Rebuttal rebuttals[MAX_CELLS];
    for (int i = 0; i < replies.count; i++) {
        rebuttals[i] = (Rebuttal){replies.cell[i], .step = write_reply(walk, replies.cell[i])};
        if (!rebuttals[i].step.number)
            return 0;
    }
    return certificate_step(walk->certificate, head_of(walk, move), rebuttals, replies.count);
}

static StepNumber write_replies(const ProofWalk *walk, int move) {
    LiveCells live;
    if (live_cells_init(&live, &walk->counts->board))
        return bitmask_write_replies(walk, &live, move);
    int threats[2] = {0};
    int count = counts_threats(walk->counts, walk->side, threats);
    if (count == 0) {
        StepNumber step = write_pairing(walk, move, FEW_SWEEPS);
        return step ? step : write_quiet(walk, move);
    }
    Citation then = {0};
    if (count == 1 && !(then = write_reply(walk, threats[0])).number)
        return 0;
    return certificate_threat(walk->certificate, head_of(walk, move), threats[0], then, threats[1]);
}

static StepNumber write_new_move(const ProofWalk *walk) {
    WindowCounts *counts = walk->counts;
    StepNumber step = write_pairing(walk, NO_CELL, FEW_SWEEPS);
    if (step)
        return step;
    Side attacker = walk->aim == ATTACKER ? walk->side : opponent(walk->side);
    int move = exhaustive_solve(counts, attacker, walk->side, walk->table, NULL, walk->budget);
    if (walk->budget->spent)
        return 0;
    counts_mark(counts, move, walk->side);
    step = write_replies(walk, move);
    counts_unmark(counts, move);
    return step;
}

static Citation write_move(const ProofWalk *walk) {
    Signature signature = counts_signature(walk->counts);
    StepNumber step = walk_recall(walk, signature);
    uint64_t nodes_before = walk->budget->nodes;
    if (step || !budget_spend(walk->budget, counts_scan_nodes(walk->counts)))
        return (Citation){step, false};
    LiveCells live;
    if (live_cells_init(&live, &walk->counts->board))
        return bitmask_write_move(walk, &live);
    step = write_new_move(walk);
    walk_remember(walk, signature, step, walk->budget->nodes - nodes_before);
    return (Citation){step, false};
}

StepNumber exhaustive_write(const ProofWalk *walk, Side mover, int sweeps) {
    int threats[2];
    if (mover == walk->side && counts_threats(walk->counts, mover, threats))
        return certificate_step(walk->certificate, head_of(walk, threats[0]), NULL, 0);
    StepNumber step = write_pairing(walk, NO_CELL, sweeps);
    if (step)
        return step;
    return mover == walk->side ? write_move(walk).number : write_replies(walk, NO_CELL);
}
