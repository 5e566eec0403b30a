// Writes what the full search proved as the steps of a certificate. The table has only results, so
// this walks the proof again, and asks the search for each move of the side that achieves its aim.
// Every function that returns a step returns 0 once the budget is spent.
#include "proof/full/search.h"

// Steps that may be cited again are kept in the table.
static StepNumber recall_step(const StepWriter *writer, Signature signature) {
    StepNumber step;
    signature = signature_with(signature, KEY_STEP, writer->side);
    return table_find_bits(writer->table, signature, TABLE_NUMBER_BITS, &step) ? step : 0;
}

static void remember_step(const StepWriter *writer, Signature signature, StepNumber step,
                          uint64_t work) {
    signature = signature_with(signature, KEY_STEP, writer->side);
    if (step)
        table_store_bits(writer->table, signature, TABLE_NUMBER_BITS, step, work);
}

static StepHead head_of(const StepWriter *writer, int move) {
    return (StepHead){writer->side, writer->counts->owned, move,
                      writer->is_helper ? writer->budget : NULL};
}

// ---- Positions of the narrow search

// A window that is open for one side in the first position.
typedef struct {
    Cells lacking;
    uint64_t key;
} KeyedWindow;

typedef struct {
    const StepWriter *outer;
    NarrowSearch search;
    CellSet owned[2];
    int window_count[2]; // by aim
    KeyedWindow windows[2][MAX_WINDOWS];
    uint64_t cell_key[CELL_BITS];
} NarrowWriter;

static Citation narrow_write_move(NarrowWriter *writer, const OpenLines *position,
                                  Pairing *pairing);

static Side side_of(const NarrowWriter *writer, Aim aim) {
    return aim == writer->outer->aim ? writer->outer->side : opponent(writer->outer->side);
}

static int16_t cell_of(const NarrowWriter *writer, Cells cells) {
    return (int16_t)writer->search.live->cell_of[first_index(cells)];
}

static StepHead narrow_head_of(const NarrowWriter *writer, int move) {
    StepHead head = head_of(writer->outer, move);
    head.owned = writer->owned;
    return head;
}

static void start(NarrowWriter *writer, OpenLines *position, const StepWriter *outer,
                  const LiveCells *live) {
    const WindowCounts *counts = outer->counts;
    writer->outer = outer;
    writer->search = (NarrowSearch){live, outer->table, outer->busy, .budget = outer->budget};
    open_lines_init(position, live, side_of(writer, ATTACKER));
    for (Aim aim = ATTACKER; aim <= DEFENDER; aim++) {
        Side side = side_of(writer, aim);
        writer->owned[side] = counts->owned[side];
        writer->window_count[aim] = 0;
        for (int window = 0; window < counts->window_count; window++) {
            if (counts->marks[window][opponent(side)] > 0)
                continue;
            KeyedWindow *keyed = &writer->windows[aim][writer->window_count[aim]++];
            *keyed = (KeyedWindow){0, scramble(2U * (unsigned)(MAX_CELLS + window) + side)};
            for (int i = 0; i < counts->board.shape.k; i++)
                keyed->lacking |= live->bit_of[window_cell(counts->windows[window], i)];
        }
    }
    for (int cell = 0; cell < shape_cells(counts->board.shape); cell++)
        if (live->bit_of[cell])
            writer->cell_key[first_index(live->bit_of[cell])] = scramble((uint64_t)cell + 1);
}

// A step fits every position with the same open windows and the same free cells in them. Should
// two others share a key, the certificate fails; it cannot prove anything false.
static Signature signature_of(const NarrowWriter *writer, const OpenLines *position) {
    uint64_t key = 0;
    Cells live = 0;
    for (Aim aim = ATTACKER; aim <= DEFENDER; aim++) {
        for (int i = 0; i < writer->window_count[aim]; i++) {
            const KeyedWindow *window = &writer->windows[aim][i];
            uint64_t if_open = window->lacking & position->taken[!aim] ? 0 : UINT64_MAX;
            key += window->key & if_open;
            live |= window->lacking & ~position->taken[aim] & if_open;
        }
    }
    for (; live; live = without_first(live))
        key += writer->cell_key[first_index(live)];
    return (Signature){key, 0};
}

// The rival's marks are left out: its windows all have slack for as many as they hold.
static StepNumber narrow_write_pairing(const NarrowWriter *writer, int move,
                                       const Pairing *pairing) {
    int16_t cells[CELL_BITS] = {0};
    int count = 0;
    for (int i = 0; i < pairing->count; i++) {
        cells[count++] = cell_of(writer, pairing->pair[i]);
        cells[count++] = cell_of(writer, without_first(pairing->pair[i]));
    }
    CellSet owned[2] = {0};
    StepHead head = head_of(writer->outer, move);
    owned[head.side] = writer->owned[head.side];
    head.owned = owned;
    return certificate_pairing(writer->outer->certificate, head, cells, count);
}

static Citation narrow_write_reply(NarrowWriter *writer, const OpenLines *position, Cells reply,
                                   Pairing *pairing) {
    Aim other = !writer->outer->aim;
    OpenLines next;
    open_lines_play(&next, position, writer->search.live, other, reply);
    bits_add(writer->owned[side_of(writer, other)].word, cell_of(writer, reply));
    narrow_set_busy(&writer->search, position, other, reply, true);
    Citation step = narrow_write_move(writer, &next, pairing);
    narrow_set_busy(&writer->search, position, other, reply, false);
    bits_remove(writer->owned[side_of(writer, other)].word, cell_of(writer, reply));
    return step;
}

static StepNumber write_threat(NarrowWriter *writer, const OpenLines *position, int move,
                               Cells threats) {
    Citation then = {0};
    if (!several(threats) &&
        !(then = narrow_write_reply(writer, position, threats, &(Pairing){.cells = ALL_CELLS}))
             .number)
        return 0;
    return certificate_threat(writer->outer->certificate, narrow_head_of(writer, move),
                              cell_of(writer, threats), then,
                              several(threats) ? cell_of(writer, without_first(threats)) : 0);
}

// Writes a fork for each of `replies`, none of which parries them all. Returns how many it took.
static int write_forks(const NarrowWriter *writer, const Lines *lines, Cells forks, Cells replies,
                       Answer answers[]) {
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
                writer->outer->certificate, narrow_head_of(writer, cell_of(writer, fork)),
                cell_of(writer, pair), (Citation){0}, cell_of(writer, without_first(pair)));
            answers[count++] = (Answer){NO_CELL, .step = {step, true}};
        }
    }
    return count;
}

// The replies that the search skips are dominated or mirror images, which the checker sees itself.
static StepNumber narrow_write_quiet(NarrowWriter *writer, const OpenLines *position, int move) {
    const Lines *own = &position->lines[writer->outer->aim];
    const Lines *other = &position->lines[!writer->outer->aim];
    MoveOrder order;
    order_moves(&order, other, own);
    Tactics tactics = find_tactics(own);
    Cells replies = order_playable(&order, find_tactics(other), tactics);
    Answer answers[CELL_BITS];
    int count = write_forks(writer, own, tactics.forks, order.worthwhile & ~replies, answers);
    while (replies) {
        Cells reply =
            narrow_next_move(&writer->search, position, !writer->outer->aim, &order, replies);
        Pairing pairing;
        pairing_init(&pairing, replies & ~reply);
        Citation step = narrow_write_reply(writer, position, reply, &pairing);
        if (!step.number)
            return 0;
        answers[count++] = (Answer){
            (int16_t)(pairing.cells == ALL_CELLS ? cell_of(writer, reply) : NO_CELL), .step = step};
        replies &= pairing.cells & ~open_lines_images(position, writer->search.live, reply);
    }
    return certificate_step(writer->outer->certificate, narrow_head_of(writer, move), answers,
                            count);
}

static StepNumber narrow_write_replies(NarrowWriter *writer, const OpenLines *position, int move) {
    if (position->lines[ATTACKER].count == 0)
        return narrow_write_pairing(writer, move, &(Pairing){0});
    Cells threats = lines_threats(&position->lines[writer->outer->aim]);
    return threats ? write_threat(writer, position, move, threats)
                   : narrow_write_quiet(writer, position, move);
}

// If the step is a pairing, that is put in `pairing`.
static Citation narrow_write_move(NarrowWriter *writer, const OpenLines *position,
                                  Pairing *pairing) {
    const StepWriter *outer = writer->outer;
    Signature signature = signature_of(writer, position);
    StepNumber step = recall_step(outer, signature);
    if (step)
        return (Citation){step, false};
    uint64_t nodes_before = outer->budget->nodes;
    Cells moves = narrow_solve(&writer->search, position, outer->aim, pairing);
    if (outer->budget->spent)
        return (Citation){0};
    if (position->lines[ATTACKER].count == 0)
        return (Citation){narrow_write_replies(writer, position, NO_CELL), true};
    int move = cell_of(writer, moves);
    if (pairing->cells != ALL_CELLS)
        return (Citation){narrow_write_pairing(writer, move, pairing), true};
    OpenLines next;
    open_lines_play(&next, position, writer->search.live, outer->aim, first_cell(moves));
    bits_add(writer->owned[outer->side].word, move);
    step = narrow_write_replies(writer, &next, move);
    bits_remove(writer->owned[outer->side].word, move);
    if (several(lines_threats(&next.lines[outer->aim])))
        return (Citation){step, true};
    remember_step(outer, signature, step, outer->budget->nodes - nodes_before);
    return (Citation){step, false};
}

// With the writer's side to move, and no line for it to finish at once.
static Citation write_move_narrowly(const StepWriter *writer, const LiveCells *live) {
    NarrowWriter lines;
    OpenLines position;
    start(&lines, &position, writer, live);
    return narrow_write_move(&lines, &position, &(Pairing){.cells = ALL_CELLS});
}

// With the other side to move, after `move`, or NO_CELL for a pass.
static StepNumber write_replies_narrowly(const StepWriter *writer, const LiveCells *live,
                                         int move) {
    NarrowWriter lines;
    OpenLines position;
    start(&lines, &position, writer, live);
    return narrow_write_replies(&lines, &position, move);
}

// ---- Positions of the wide search

static Citation write_move(const StepWriter *writer);

// Returns 0 if there is none.
static StepNumber write_pairing(const StepWriter *writer, int move, int sweeps) {
    MoveList pairs;
    if (writer->aim == ATTACKER ||
        !full_search_pairs(writer->counts, opponent(writer->side), sweeps, writer->budget, &pairs))
        return 0;
    return certificate_pairing(writer->certificate, head_of(writer, move), pairs.cell, pairs.count);
}

static Citation write_reply(const StepWriter *writer, int reply) {
    counts_make_move(writer->counts, reply, opponent(writer->side));
    Citation step = write_move(writer);
    counts_unmake_move(writer->counts, reply);
    return step;
}

// Threads divide the replies between them: each first writes those that no other is on, and then
// the rest, whose steps are mostly in the table by then.
static StepNumber write_quiet(const StepWriter *writer, int move) {
    MoveList replies;
    full_search_moves(writer->counts, opponent(writer->side), &replies);
    Answer answers[MAX_CELLS];
    uint64_t position = counts_signature(writer->counts).key;
    for (int i = 0; i < replies.count; i++) {
        int reply = replies.cell[i];
        uint64_t key = scramble(position + (uint64_t)reply);
        answers[i] = (Answer){(int16_t)(reply == PASS ? NO_CELL : reply), .step = {0}};
        if (writer->busy && !writer->budget->spent && !is_busy(writer->busy, key)) {
            set_busy(writer->busy, key, true);
            answers[i].step = write_reply(writer, reply);
            set_busy(writer->busy, key, false);
        }
    }
    for (int i = 0; i < replies.count; i++) {
        if (!answers[i].step.number)
            answers[i].step = write_reply(writer, replies.cell[i]);
        if (!answers[i].step.number)
            return 0;
    }
    return certificate_step(writer->certificate, head_of(writer, move), answers, replies.count);
}

static StepNumber write_replies(const StepWriter *writer, int move) {
    LiveCells live;
    if (writer->counts->is_monotone && live_cells_init(&live, &writer->counts->board))
        return write_replies_narrowly(writer, &live, move);
    int threats[2] = {0};
    int count = counts_threats(writer->counts, writer->side, threats);
    if (count == 0) {
        StepNumber step = write_pairing(writer, move, FEW_SWEEPS);
        return step ? step : write_quiet(writer, move);
    }
    Citation then = {0};
    if (!counts_threats_win(writer->counts, writer->side, threats, count) &&
        !(then = write_reply(writer, threats[0])).number)
        return 0;
    return certificate_threat(writer->certificate, head_of(writer, move), threats[0], then,
                              threats[count - 1]);
}

static StepNumber write_new_move(const StepWriter *writer) {
    WindowCounts *counts = writer->counts;
    StepNumber step = write_pairing(writer, NO_CELL, FEW_SWEEPS);
    if (step)
        return step;
    if (board_is_drawn(&counts->board))
        return write_quiet(writer, NO_CELL);
    Side attacker = writer->aim == ATTACKER ? writer->side : opponent(writer->side);
    int move =
        full_search(counts, attacker, writer->side, writer->table, writer->busy, writer->budget);
    if (writer->budget->spent)
        return 0;
    counts_make_move(counts, move, writer->side);
    step = write_replies(writer, move == PASS ? NO_CELL : move);
    counts_unmake_move(counts, move);
    return step;
}

static Citation write_move(const StepWriter *writer) {
    Signature signature = counts_signature(writer->counts);
    StepNumber step = recall_step(writer, signature);
    uint64_t nodes_before = writer->budget->nodes;
    if (step || !budget_spend(writer->budget, counts_scan_nodes(writer->counts)))
        return (Citation){step, false};
    LiveCells live;
    if (writer->counts->is_monotone && live_cells_init(&live, &writer->counts->board))
        return write_move_narrowly(writer, &live);
    step = write_new_move(writer);
    remember_step(writer, signature, step, writer->budget->nodes - nodes_before);
    return (Citation){step, false};
}

StepNumber full_search_write(const StepWriter *writer, Side mover, int sweeps) {
    int threats[2];
    if (mover == writer->side && counts_threats(writer->counts, mover, threats))
        return certificate_step(writer->certificate, head_of(writer, threats[0]), NULL, 0);
    StepNumber step = write_pairing(writer, NO_CELL, sweeps);
    if (step)
        return step;
    return mover == writer->side ? write_move(writer).number : write_replies(writer, NO_CELL);
}
