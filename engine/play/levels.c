#include "play/levels.h"

#include <assert.h>

#include "base/random.h"
#include "eval/line_potential.h"

// Medium scales each cell's score by a random one of STEADY to STEADY + WHIM - 1.
enum { STEADY = 8, WHIM = 24 };

static int any_of(const int *cells, int count, Random *random) {
    return cells[random_below(random, count)];
}

static int winning_cell(const Board *board, Side side, Random *random) {
    int cells[MAX_CELLS];
    int count = board_winning_cells(board, side, cells);
    return count > 0 ? any_of(cells, count, random) : NO_CELL;
}

static int random_move(const Board *board, Random *random) {
    int cells[MAX_CELLS];
    return any_of(cells, board_free_cells(board, cells), random);
}

// Looks at a quarter of the free cells, drawn by lot, and only at its own lines through them.
static int easy_move(const Board *board, Random *random) {
    int move = winning_cell(board, board->turn, random);
    if (move != NO_CELL)
        return move;
    uint64_t potential[MAX_CELLS] = {0};
    add_line_potential(board, board->turn, potential);
    int cells[MAX_CELLS];
    int count = board_free_cells(board, cells);
    move = any_of(cells, count, random);
    for (int looks = 1; looks < count / 4; looks++) {
        int cell = any_of(cells, count, random);
        if (potential[cell] > potential[move])
            move = cell;
    }
    return move;
}

// Weighs both sides' lines through every cell, but never looks a move ahead.
static int medium_move(const Board *board, Random *random) {
    int move = winning_cell(board, board->turn, random);
    if (move == NO_CELL)
        move = winning_cell(board, opponent(board->turn), random);
    if (move != NO_CELL)
        return move;
    uint64_t potential[MAX_CELLS] = {0};
    add_line_potential(board, SIDE_X, potential);
    add_line_potential(board, SIDE_O, potential);
    int cells[MAX_CELLS];
    int count = board_free_cells(board, cells);
    uint64_t top_score = 0;
    for (int i = 0; i < count; i++) {
        uint64_t scale = STEADY + (uint64_t)random_below(random, WHIM);
        uint64_t score = (potential[cells[i]] + 1) * scale;
        if (score > top_score) {
            top_score = score;
            move = cells[i];
        }
    }
    return move;
}

int level_choose(const Board *board, Level level, uint64_t seed) {
    assert(board_free_count(board) > 0);
    Random random = board_random(board, seed);
    switch (level) {
    case LEVEL_RANDOM:
        return random_move(board, &random);
    case LEVEL_EASY:
        return easy_move(board, &random);
    default:
        return medium_move(board, &random);
    }
}
