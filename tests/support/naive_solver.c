#include "support/naive_solver.h"

#include <assert.h>
#include <stdlib.h>

typedef struct {
    int free_count;
    bool distance;
    int power[NAIVE_MAX_FREE + 1];         // of three
    bool has_line[2][1 << NAIVE_MAX_FREE]; // by side and set of free cells taken
    uint8_t *known;                        // score + SCORE_OFFSET, by position in base three
} Naive;

enum { SCORE_OFFSET = NAIVE_MAX_FREE + 2 };

// The free cells that `side` needs for the line from (x, y) on, or -1 if it cannot be made.
static int needed(const Board *board, const int bit_of[], Side side, int x, int y, int dx, int dy) {
    int cells = 0;
    for (int i = 0; i < board->shape.k; i++, x += dx, y += dy) {
        if (x < 0 || x >= board->shape.width || y >= board->shape.height)
            return -1;
        int cell = y * board->shape.width + x;
        if (!bit_of[cell] && board_at(board, cell) != side)
            return -1;
        cells |= bit_of[cell];
    }
    return cells;
}

static void find_lines(Naive *naive, const Board *board, const int bit_of[], Side side) {
    static const int steps[4][2] = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};
    int width = board->shape.width;
    for (int i = 0; i < 4 * shape_cells(board->shape); i++) {
        int cell = i / 4;
        int cells = needed(board, bit_of, side, cell % width, cell / width, steps[i % 4][0],
                           steps[i % 4][1]);
        if (cells >= 0)
            naive->has_line[side][cells] = true;
    }
    for (int bit = 1; bit < 1 << naive->free_count; bit *= 2)
        for (int cells = bit; cells < 1 << naive->free_count; cells = (cells + 1) | bit)
            naive->has_line[side][cells] |= naive->has_line[side][cells ^ bit];
}

static int score_move(Naive *naive, Side side, int own, int other, int index, int left, int move) {
    own |= 1 << move;
    index += naive->power[move] * (1 + (int)side);
    if (naive->has_line[side][own])
        return naive->distance ? left : 1;
    if (left == 1)
        return 0;
    if (!naive->known[index]) {
        int best = -SCORE_OFFSET + 1;
        int ceiling = naive->distance ? left - 1 : 1;
        for (int reply = 0; reply < naive->free_count && best < ceiling; reply++) {
            if ((own | other) >> reply & 1)
                continue;
            int score = score_move(naive, opponent(side), other, own, index, left - 1, reply);
            best = score > best ? score : best;
        }
        naive->known[index] = (uint8_t)(best + SCORE_OFFSET);
    }
    return SCORE_OFFSET - naive->known[index];
}

int naive_scores(const Board *board, bool distance, int scores[MAX_CELLS]) {
    int cells[MAX_CELLS];
    Naive naive = {.free_count = board_free_cells(board, cells), .distance = distance, .power = {1}};
    assert(naive.free_count <= NAIVE_MAX_FREE);
    int bit_of[MAX_CELLS] = {0};
    for (int i = 0; i < naive.free_count; i++) {
        bit_of[cells[i]] = 1 << i;
        naive.power[i + 1] = 3 * naive.power[i];
    }
    find_lines(&naive, board, bit_of, SIDE_X);
    find_lines(&naive, board, bit_of, SIDE_O);
    naive.known = calloc((size_t)naive.power[naive.free_count], 1);
    if (!naive.known)
        abort();
    int best = -SCORE_OFFSET;
    for (int i = 0; i < naive.free_count; i++) {
        scores[cells[i]] = score_move(&naive, board->turn, 0, 0, 0, naive.free_count, i);
        best = scores[cells[i]] > best ? scores[cells[i]] : best;
    }
    free(naive.known);
    return best;
}
