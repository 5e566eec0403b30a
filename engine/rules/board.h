// The marks on a board, whose turn it is, and the win test.
#ifndef TTT_RULES_BOARD_H
#define TTT_RULES_BOARD_H

#include <stdbool.h>
#include <stdint.h>

#include "base/random.h"

enum {
    MIN_SIDE = 3,
    MAX_SIDE = 26,
    MIN_K = 3,
    MAX_CELLS = MAX_SIDE * MAX_SIDE,
    MAX_LANES = 2 * MAX_SIDE - 1, // in one direction
    NO_CELL = -1,                 // cells count from 0, row by row from the top left
};

typedef enum { SIDE_X, SIDE_O, NO_SIDE } Side;
typedef enum { ACROSS, DOWN, FALLING, RISING, DIRECTIONS } Direction;

typedef struct {
    int width, height, k;
} Shape;

// A lane is a whole row, column or diagonal, with one bit for each of its cells. Lanes end where
// the board does, so a line cannot wrap round an edge.
//
//     ACROSS    DOWN      FALLING   RISING      lane numbers, less a constant for FALLING;
//     0 0 0     0 1 2     2 3 4     0 1 2       the bit is the cell's row in a DOWN lane
//     1 1 1     0 1 2     1 2 3     1 2 3       and its column in the others
//     2 2 2     0 1 2     0 1 2     2 3 4
typedef struct {
    Shape shape;
    Side turn;
    int marks;
    uint32_t lanes[2][DIRECTIONS][MAX_LANES];
} Board;

// The k cells first, first + step, ... that would make a line.
typedef struct {
    int16_t first, step;
} Window;

enum { MAX_WINDOWS = DIRECTIONS * MAX_CELLS };

static inline Side opponent(Side side) {
    return side == SIDE_X ? SIDE_O : SIDE_X;
}

static inline int shape_cells(Shape shape) {
    return shape.width * shape.height;
}

// The plain game, in which the replies are promised to stay the same from release to release.
static inline bool shape_is_classic(Shape shape) {
    return shape.width == MIN_SIDE && shape.height == MIN_SIDE;
}

static inline int window_cell(Window window, int index) {
    return window.first + index * window.step;
}

static inline int board_free_count(const Board *board) {
    return shape_cells(board->shape) - board->marks;
}

bool shape_is_valid(Shape shape);

// Lists every window, lane by lane and in order along each; returns how many there are.
int shape_windows(Shape shape, Window windows[MAX_WINDOWS]);

// Makes an empty board. The shape must be valid.
void board_init(Board *board, Shape shape, Side turn);

// The owner of a cell, or NO_SIDE if it is free.
Side board_at(const Board *board, int cell);

// Lists the free cells in ascending order and returns how many there are.
int board_free_cells(const Board *board, int cells[MAX_CELLS]);

// Marks a free cell and leaves the turn alone, for setting a position up.
void board_put(Board *board, int cell, Side side);

// Marks a free cell for the side to move and passes the turn.
void board_play(Board *board, int cell);

// Clears a marked cell and gives the turn to its owner.
void board_take_back(Board *board, int cell);

// Whether a mark of `side` in this cell, there already or not, is part of k or more in a row.
bool board_makes_line(const Board *board, int cell, Side side);

// Lists, in ascending order, the free cells that would give `side` a line; returns their number.
int board_winning_cells(const Board *board, Side side, int cells[MAX_CELLS]);

// Lists, in ascending order, every cell of every line that `side` has; returns their number.
int board_line_cells(const Board *board, Side side, int cells[MAX_CELLS]);

// A generator that depends on the seed and the position, and on nothing else.
Random board_random(const Board *board, uint64_t seed);

#endif
