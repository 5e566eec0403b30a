#include "proof/window_counts.h"

#include <assert.h>
#include <string.h>

#include "rules/renju.h"

static void list_if_open(WindowCounts *counts, int window, Side side) {
    if (counts->marks[window][opponent(side)] == 0) {
        WindowList *list =
            &counts->lacking[side][counts->board.shape.k - counts->marks[window][side]];
        list->window[list->count++] = (int16_t)window;
    }
}

static void index_windows(WindowCounts *counts) {
    int k = counts->board.shape.k;
    assert(counts->window_count * k <= MAX_MEMBERSHIPS);
    int *start = counts->through_start;
    memset(counts->through_start, 0, sizeof counts->through_start);
    for (int window = 0; window < counts->window_count; window++)
        for (int i = 0; i < k; i++)
            start[window_cell(counts->windows[window], i)]++;
    for (int cell = 0; cell < MAX_CELLS; cell++)
        start[cell + 1] += start[cell];
    for (int window = 0; window < counts->window_count; window++)
        for (int i = 0; i < k; i++)
            counts->through[--start[window_cell(counts->windows[window], i)]] = (int16_t)window;
}

void counts_init(WindowCounts *counts, const Board *board) {
    counts->board = *board;
    counts->is_monotone = board_is_monotone(board);
    counts->depth = 0;
    counts->signatures[0] = (Signature){0};
    memset(counts->owned, 0, sizeof counts->owned);
    counts->window_count = shape_windows(board->shape, counts->windows);
    index_windows(counts);
    memset(counts->marks, 0, (size_t)counts->window_count * sizeof *counts->marks);
    for (int cell = 0; cell < shape_cells(board->shape); cell++) {
        Side owner = board_at(board, cell);
        counts->owner[cell] = (uint8_t)owner;
        if (owner == NO_SIDE)
            continue;
        bits_add(counts->owned[owner].word, cell);
        for (int i = counts->through_start[cell]; i < counts->through_start[cell + 1]; i++)
            counts->marks[counts->through[i]][owner]++;
    }
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        int16_t *room = counts->listed[side];
        for (int missing = 0; missing <= board->shape.k; missing++) {
            counts->lacking[side][missing] = (WindowList){0, room};
            room += counts->window_count + 1;
        }
        for (int window = 0; window < counts->window_count; window++)
            list_if_open(counts, window, side);
    }
}

void counts_copy(WindowCounts *to, const WindowCounts *from) {
    *to = *from;
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        for (int missing = 0; missing <= from->board.shape.k; missing++)
            to->lacking[side][missing].window =
                to->listed[side] + (from->lacking[side][missing].window - from->listed[side]);
}

void counts_mark(WindowCounts *counts, int cell, Side side) {
    board_put(&counts->board, cell, side);
    counts->owner[cell] = (uint8_t)side;
    bits_add(counts->owned[side].word, cell);
    counts->signatures[counts->depth + 1] =
        signature_with(counts_signature(counts), KEY_MARK, 2U * (unsigned)cell + side);
    counts->played[counts->depth++] = (int16_t)cell;
    WindowList *unmarked = &counts->lacking[side][counts->board.shape.k];
    const int16_t *end = counts->through + counts->through_start[cell + 1];
    for (const int16_t *window = counts->through + counts->through_start[cell]; window < end;
         window++) {
        uint8_t *marks = counts->marks[*window];
        WindowList *list = unmarked - ++marks[side];
        list->window[list->count] = *window; // without a branch, which would be mispredicted
        list->count += marks[!side] == 0;
    }
}

void counts_unmark(WindowCounts *counts, int cell) {
    Side side = counts->owner[cell];
    board_take_back(&counts->board, cell);
    counts->owner[cell] = NO_SIDE;
    bits_remove(counts->owned[side].word, cell);
    counts->depth--;
    WindowList *unmarked = &counts->lacking[side][counts->board.shape.k];
    const int16_t *end = counts->through + counts->through_start[cell + 1];
    for (const int16_t *window = counts->through + counts->through_start[cell]; window < end;
         window++) {
        uint8_t *marks = counts->marks[*window];
        (unmarked - marks[side]--)->count -= marks[!side] == 0;
    }
}

bool counts_is_legal(const WindowCounts *counts, int cell, Side side) {
    return side != counts->board.restricted || renju_foul(&counts->board, cell, side) == FOUL_NONE;
}

bool counts_must_pass(const WindowCounts *counts, Side side) {
    if (side != counts->board.restricted)
        return false;
    for (int cell = 0; cell < shape_cells(counts->board.shape); cell++)
        if (counts->owner[cell] == NO_SIDE && counts_is_legal(counts, cell, side))
            return false;
    return !board_is_drawn(&counts->board);
}

CellSet counts_free_cells(const WindowCounts *counts, bool is_symmetric) {
    Shape shape = counts->board.shape;
    CellSet open = {0};
    for (int i = 0; i < words_for(shape_cells(shape)); i++) {
        int beyond = 64 * (i + 1) - shape_cells(shape);
        open.word[i] = ~(counts->owned[SIDE_X].word[i] | counts->owned[SIDE_O].word[i]) &
                       ~UINT64_C(0) >> (beyond > 0 ? beyond : 0);
    }
    if (is_symmetric) {
        Symmetries symmetries = symmetries_of(&counts->board);
        for (int cell = 0; cell < shape_cells(shape); cell++)
            if (symmetries_lowest(&symmetries, shape, cell) != cell)
                bits_remove(open.word, cell);
    }
    return open;
}

int counts_gaps(const WindowCounts *counts, int window, int gaps[MAX_SIDE]) {
    int count = 0;
    for (int i = 0; i < counts->board.shape.k; i++) {
        gaps[count] = window_cell(counts->windows[window], i);
        count += counts->owner[gaps[count]] == NO_SIDE;
    }
    return count;
}

int counts_threats(const WindowCounts *counts, Side side, int cells[2]) {
    const WindowList *list = &counts->lacking[side][1];
    int count = 0;
    for (int i = 0; i < list->count && count < 2; i++) {
        int gaps[MAX_SIDE];
        if (counts_lacks(counts, list->window[i], side, 1) &&
            counts_gaps(counts, list->window[i], gaps) && (count == 0 || gaps[0] != cells[0]) &&
            (counts->is_monotone || board_makes_line(&counts->board, gaps[0], side)))
            cells[count++] = gaps[0];
    }
    return count;
}

bool counts_threats_win(const WindowCounts *counts, Side side, const int cells[2], int count) {
    return count > 1 || (count == 1 && !counts_is_legal(counts, cells[0], opponent(side)));
}

int counts_lacking(const WindowCounts *counts, Side side, int missing) {
    const WindowList *list = &counts->lacking[side][missing];
    int count = 0;
    for (int i = 0; i < list->count; i++)
        count += counts_lacks(counts, list->window[i], side, missing);
    return count;
}

void counts_weigh(const WindowCounts *counts, Side side, int most_missing, int weights[MAX_CELLS]) {
    for (int missing = 1; missing <= most_missing; missing++) {
        const WindowList *list = &counts->lacking[side][missing];
        for (int i = 0; i < list->count; i++) {
            if (!counts_lacks(counts, list->window[i], side, missing))
                continue;
            for (int j = 0; j < counts->board.shape.k; j++)
                weights[window_cell(counts->windows[list->window[i]], j)] += line_weight(missing);
        }
    }
}

void counts_add_cells(const WindowCounts *counts, Side side, int most_missing, CellSet *cells) {
    int k = counts->board.shape.k;
    for (int missing = 1; missing <= most_missing; missing++) {
        const WindowList *list = &counts->lacking[side][missing];
        for (int i = 0; i < list->count; i++) {
            Window window = counts->windows[list->window[i]];
            if (counts_lacks(counts, list->window[i], side, missing))
                for (int j = 0; j < k; j++)
                    bits_add(cells->word, window_cell(window, j));
        }
    }
}

// Among equal weights, the cell nearer the middle comes first.
static int rating(const WindowCounts *counts, const int weights[MAX_CELLS], int cell) {
    Shape shape = counts->board.shape;
    int across = 2 * (cell % shape.width) + 1 - shape.width;
    int down = 2 * (cell / shape.width) + 1 - shape.height;
    return weights[cell] * 2 * MAX_CELLS - across * across - down * down;
}

void counts_rank(const WindowCounts *counts, const int weights[MAX_CELLS], MoveList *moves) {
    int ratings[MAX_CELLS];
    moves->count = 0;
    for (int cell = 0; cell < shape_cells(counts->board.shape); cell++) {
        if (weights[cell] == 0 || counts->owner[cell] != NO_SIDE)
            continue;
        int rated = rating(counts, weights, cell);
        int place = moves->count++;
        for (; place > 0 && ratings[place - 1] < rated; place--) {
            ratings[place] = ratings[place - 1];
            moves->cell[place] = moves->cell[place - 1];
        }
        ratings[place] = rated;
        moves->cell[place] = (int16_t)cell;
    }
}

void counts_live_cells(const WindowCounts *counts, MoveList *moves) {
    int weights[MAX_CELLS] = {0};
    counts_weigh(counts, SIDE_X, counts->board.shape.k, weights);
    counts_weigh(counts, SIDE_O, counts->board.shape.k, weights);
    counts_rank(counts, weights, moves);
}

void counts_legal_moves(const WindowCounts *counts, Side side, MoveList *moves) {
    int weights[MAX_CELLS] = {0};
    counts_weigh(counts, SIDE_X, counts->board.shape.k, weights);
    counts_weigh(counts, SIDE_O, counts->board.shape.k, weights);
    for (int cell = 0; cell < shape_cells(counts->board.shape); cell++)
        weights[cell] = counts->owner[cell] == NO_SIDE && counts_is_legal(counts, cell, side)
                            ? weights[cell] + 1
                            : 0;
    counts_rank(counts, weights, moves);
    if (moves->count == 0 && !board_is_drawn(&counts->board))
        moves->cell[moves->count++] = PASS;
}

int counts_likeliest_move(const WindowCounts *counts, Side side) {
    int threats[2];
    if (counts_threats(counts, opponent(side), threats) &&
        counts_is_legal(counts, threats[0], side))
        return threats[0];
    MoveList moves;
    counts_legal_moves(counts, side, &moves);
    return moves.count > 0 ? moves.cell[0] : NO_CELL;
}
