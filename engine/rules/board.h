// The marks on a board, whose turn it is, and what is legal and what wins.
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
    MAX_RAYS = 2 * MAX_SIDE - 1, // in one direction
    PASS = MAX_CELLS,            // a move is a cell or this
    NO_CELL = -1,                // cells count from 0, row by row from the top left
};

typedef enum { SIDE_X, SIDE_O, NO_SIDE } Side;
typedef enum { ACROSS, DOWN, FALLING, RISING, DIRECTIONS } Direction;

// Which lines win: k or more marks, exactly k, or exactly five for the side that went first, which
// also has fouls (renju.h), and five or more for the other.
// A record may have another rule, under which nothing is judged and no search runs.
typedef enum { RULE_FREESTYLE, RULE_EXACT, RULE_RENJU, RULES, RULE_UNKNOWN } Rule;

#define RULE_NAMES                                                                                 \
    { "freestyle", "exact", "renju", NULL, "unknown" }

typedef struct {
    int width, height, k;
} Shape;

// A ray is a whole row, column or diagonal, with one bit for each of its cells. Rays end where
// the board does, so a line cannot wrap round an edge.
//
//     ACROSS    DOWN      FALLING   RISING      ray numbers, less a constant for FALLING;
//     0 0 0     0 1 2     2 3 4     0 1 2       the bit is the cell's row in a DOWN ray
//     1 1 1     0 1 2     1 2 3     1 2 3       and its column in the others
//     2 2 2     0 1 2     0 1 2     2 3 4
typedef struct {
    Shape shape;
    Rule rule;
    Side restricted; // the side that has fouls, or NO_SIDE
    Side turn;
    int marks;
    uint32_t rays[2][DIRECTIONS][MAX_RAYS];
} Board;

// Where a cell is in each of its rays.
typedef struct {
    int ray[DIRECTIONS];
    uint32_t bit[DIRECTIONS];
} Place;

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

// Whether a line longer than k is no win for this side.
static inline bool board_wants_exact(const Board *board, Side side) {
    return board->rule == RULE_EXACT || side == board->restricted;
}

// Whether a mark never hurts its owner, nor helps the other side. Pairings, zones, dominated cells,
// passes and strategy stealing all rest on that.
static inline bool board_is_monotone(const Board *board) {
    Shape shape = board->shape;
    bool fits_overline = shape.width > shape.k || shape.height > shape.k;
    return board->rule == RULE_FREESTYLE || (board->rule == RULE_EXACT && !fits_overline);
}

static inline Place board_place(const Board *board, int cell) {
    int row = cell / board->shape.width;
    int column = cell % board->shape.width;
    return (Place){
        .ray = {row, column, column - row + MAX_SIDE - 1, column + row},
        .bit = {1U << column, 1U << row, 1U << column, 1U << column},
    };
}

// The length of the run of set bits that `bit` joins.
static inline int ray_run(uint32_t ray, uint32_t bit) {
    uint32_t gaps = ~(ray | bit) << 1 | 1; // shifted to make room for a gap below the first cell
    uint32_t below = (bit << 1) - 1;
    return __builtin_ctz(gaps & ~below) - (31 - __builtin_clz(gaps & below)) - 1;
}

bool shape_is_valid(Shape shape);

// Lists every window, ray by ray and in order along each; returns how many there are.
int shape_windows(Shape shape, Window windows[MAX_WINDOWS]);

// Makes an empty free-style board. The shape must be valid.
void board_init(Board *board, Shape shape, Side turn);

// Renju needs k to be 5.
void board_set_rule(Board *board, Rule rule, Side first);

// The owner of a cell, or NO_SIDE if it is free.
Side board_at(const Board *board, int cell);

int board_count(const Board *board, Side side);

// Lists the free cells in ascending order and returns how many there are.
int board_free_cells(const Board *board, int cells[MAX_CELLS]);

// Whether the side to move may play in this cell: it is free, and no foul.
bool board_is_legal(const Board *board, int cell);

// Lists those cells in ascending order and returns how many there are.
int board_legal_cells(const Board *board, int cells[MAX_CELLS]);

// Whether there is one. If not, the side to move must pass.
bool board_can_move(const Board *board);

// Lists the moves that searches consider: the legal cells, or PASS alone if every free cell is a
// foul. Returns how many there are, which is 0 only on a full board.
int board_legal_moves(const Board *board, int moves[MAX_CELLS]);

// Whether neither side can move, which is a draw if nobody has a line. Only one side has fouls, so
// that takes a full board.
static inline bool board_is_drawn(const Board *board) {
    return board_free_count(board) == 0;
}

// How many marks `side` has in the window, or -1 if the other side has one there.
int board_marks_in(const Board *board, Window window, Side side);

// Marks a free cell and leaves the turn alone, for setting a position up.
void board_put(Board *board, int cell, Side side);

// Marks a free cell for the side to move and passes the turn.
void board_play(Board *board, int cell);

// Plays a free cell or PASS.
void board_make_move(Board *board, int move);

// Takes back the last move, which may be PASS.
void board_unmake_move(Board *board, int move);

// Clears a marked cell and gives the turn to its owner.
void board_take_back(Board *board, int cell);

// Whether a mark of `side` in this cell, there already or not, is part of a line that wins.
bool board_makes_line(const Board *board, int cell, Side side);

// Whether a free cell or PASS ends the game in a win for the side to move.
static inline bool board_move_wins(const Board *board, int move) {
    return move != PASS && board_makes_line(board, move, board->turn);
}

// Lists, in ascending order, the free cells that would give `side` a line; returns their number.
int board_winning_cells(const Board *board, Side side, int cells[MAX_CELLS]);

// Lists, in ascending order, every cell of every line that `side` has; returns their number.
int board_line_cells(const Board *board, Side side, int cells[MAX_CELLS]);

// A generator that depends on the seed and the position, and on nothing else.
Random board_random(const Board *board, uint64_t seed);

#endif
