#include "search/player.h"

#include <assert.h>

#include "search/best.h"
#include "search/prospects.h"
#include "search/random.h"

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
    uint64_t prospects[MAX_CELLS] = {0};
    add_prospects(board, board->turn, prospects);
    int cells[MAX_CELLS];
    int count = board_free_cells(board, cells);
    move = any_of(cells, count, random);
    for (int looks = 1; looks < count / 4; looks++) {
        int cell = any_of(cells, count, random);
        if (prospects[cell] > prospects[move])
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
    uint64_t prospects[MAX_CELLS] = {0};
    add_prospects(board, SIDE_X, prospects);
    add_prospects(board, SIDE_O, prospects);
    int cells[MAX_CELLS];
    int count = board_free_cells(board, cells);
    uint64_t top_score = 0;
    for (int i = 0; i < count; i++) {
        uint64_t scale = STEADY + (uint64_t)random_below(random, WHIM);
        uint64_t score = (prospects[cells[i]] + 1) * scale;
        if (score > top_score) {
            top_score = score;
            move = cells[i];
        }
    }
    return move;
}

int player_choose(const Board *board, Level level, uint64_t seed, Table *table, Budget *budget) {
    assert(board_free_count(board) > 0);
    Random random = random_for_position(board, seed);
    switch (level) {
    case LEVEL_RANDOM:
        return random_move(board, &random);
    case LEVEL_EASY:
        return easy_move(board, &random);
    case LEVEL_MEDIUM:
        return medium_move(board, &random);
    default:
        return best_move(board, seed, table, budget);
    }
}
