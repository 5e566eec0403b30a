#include "search/proof/tally.h"

#include <assert.h>
#include <string.h>

#include "search/proof/survey.h"

static WindowList *list_for(Tally *tally, int window, Side side) {
    return &tally->lacking[side][tally->board.shape.k - tally->marks[window][side]];
}

static void list_if_open(Tally *tally, int window, Side side) {
    if (tally->marks[window][opponent(side)] == 0) {
        WindowList *list = list_for(tally, window, side);
        list->window[list->count++] = (int16_t)window;
    }
}

static void index_windows(Tally *tally) {
    int k = tally->board.shape.k;
    assert(tally->window_count * k <= MAX_MEMBERSHIPS);
    int *start = tally->through_start;
    memset(tally->through_start, 0, sizeof tally->through_start);
    for (int window = 0; window < tally->window_count; window++)
        for (int i = 0; i < k; i++)
            start[window_cell(tally->windows[window], i)]++;
    for (int cell = 0; cell < MAX_CELLS; cell++)
        start[cell + 1] += start[cell];
    for (int window = 0; window < tally->window_count; window++)
        for (int i = 0; i < k; i++)
            tally->through[--start[window_cell(tally->windows[window], i)]] = (int16_t)window;
}

void tally_init(Tally *tally, const Board *board) {
    tally->board = *board;
    tally->signature = (Signature){0};
    tally->window_count = shape_windows(board->shape, tally->windows);
    index_windows(tally);
    memset(tally->marks, 0, (size_t)tally->window_count * sizeof *tally->marks);
    for (int cell = 0; cell < shape_cells(board->shape); cell++) {
        Side owner = board_at(board, cell);
        tally->owner[cell] = (uint8_t)owner;
        if (owner != NO_SIDE)
            for (int i = tally->through_start[cell]; i < tally->through_start[cell + 1]; i++)
                tally->marks[tally->through[i]][owner]++;
    }
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        for (int missing = 0; missing <= board->shape.k; missing++)
            tally->lacking[side][missing].count = 0;
        for (int window = 0; window < tally->window_count; window++)
            list_if_open(tally, window, side);
    }
}

void tally_mark(Tally *tally, int cell, Side side) {
    board_put(&tally->board, cell, side);
    tally->owner[cell] = (uint8_t)side;
    tally->signature = signature_with(tally->signature, FACT_MARK, 2U * (unsigned)cell + side);
    for (int i = tally->through_start[cell]; i < tally->through_start[cell + 1]; i++) {
        tally->marks[tally->through[i]][side]++;
        list_if_open(tally, tally->through[i], side);
    }
}

void tally_unmark(Tally *tally, int cell) {
    Side side = tally->owner[cell];
    board_take_back(&tally->board, cell);
    tally->owner[cell] = NO_SIDE;
    tally->signature = signature_without(tally->signature, FACT_MARK, 2U * (unsigned)cell + side);
    for (int i = tally->through_start[cell]; i < tally->through_start[cell + 1]; i++) {
        int window = tally->through[i];
        list_for(tally, window, side)->count -= tally->marks[window][opponent(side)] == 0;
        tally->marks[window][side]--;
    }
}

int tally_gaps(const Tally *tally, int window, int gaps[MAX_SIDE]) {
    int count = 0;
    for (int i = 0; i < tally->board.shape.k; i++) {
        gaps[count] = window_cell(tally->windows[window], i);
        count += tally->owner[gaps[count]] == NO_SIDE;
    }
    return count;
}

int tally_threats(const Tally *tally, Side side, int cells[2]) {
    const WindowList *list = &tally->lacking[side][1];
    int count = 0;
    for (int i = 0; i < list->count && count < 2; i++) {
        int gaps[MAX_SIDE];
        if (tally_lacks(tally, list->window[i], side, 1) &&
            tally_gaps(tally, list->window[i], gaps) && (count == 0 || gaps[0] != cells[0]))
            cells[count++] = gaps[0];
    }
    return count;
}

void tally_weigh(const Tally *tally, Side side, int most_missing, int weights[MAX_CELLS]) {
    for (int missing = 1; missing <= most_missing; missing++) {
        const WindowList *list = &tally->lacking[side][missing];
        for (int i = 0; i < list->count; i++) {
            if (!tally_lacks(tally, list->window[i], side, missing))
                continue;
            for (int j = 0; j < tally->board.shape.k; j++)
                weights[window_cell(tally->windows[list->window[i]], j)] += line_weight(missing);
        }
    }
}

// Among equal weights, the cell nearer the middle comes first.
static int rating(const Tally *tally, const int weights[MAX_CELLS], int cell) {
    Shape shape = tally->board.shape;
    int across = 2 * (cell % shape.width) + 1 - shape.width;
    int down = 2 * (cell / shape.width) + 1 - shape.height;
    return weights[cell] * 2 * MAX_CELLS - across * across - down * down;
}

void tally_rank(const Tally *tally, const int weights[MAX_CELLS], MoveList *moves) {
    int ratings[MAX_CELLS];
    moves->count = 0;
    for (int cell = 0; cell < shape_cells(tally->board.shape); cell++) {
        if (weights[cell] == 0 || tally->owner[cell] != NO_SIDE)
            continue;
        int rated = rating(tally, weights, cell);
        int place = moves->count++;
        for (; place > 0 && ratings[place - 1] < rated; place--) {
            ratings[place] = ratings[place - 1];
            moves->cell[place] = moves->cell[place - 1];
        }
        ratings[place] = rated;
        moves->cell[place] = (int16_t)cell;
    }
}

void tally_live_cells(const Tally *tally, MoveList *moves) {
    int weights[MAX_CELLS] = {0};
    tally_weigh(tally, SIDE_X, tally->board.shape.k, weights);
    tally_weigh(tally, SIDE_O, tally->board.shape.k, weights);
    tally_rank(tally, weights, moves);
}

int tally_likeliest_cell(const Tally *tally) {
    MoveList moves;
    tally_live_cells(tally, &moves);
    int cell = moves.count > 0 ? moves.cell[0] : 0;
    while (tally->owner[cell] != NO_SIDE)
        cell++;
    return cell;
}
