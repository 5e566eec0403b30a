#include "rules/board.h"

#include <assert.h>

typedef struct {
    int lane[DIRECTIONS];
    uint32_t bit[DIRECTIONS];
} Place;

static inline Place place_of(const Board *board, int cell) {
    assert(cell >= 0 && cell < shape_cells(board->shape));
    int row = cell / board->shape.width;
    int column = cell % board->shape.width;
    return (Place){
        .lane = {row, column, column - row + MAX_SIDE - 1, column + row},
        .bit = {1U << column, 1U << row, 1U << column, 1U << column},
    };
}

static void toggle(Board *board, int cell, Side side) {
    Place place = place_of(board, cell);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        board->lanes[side][direction][place.lane[direction]] ^= place.bit[direction];
}

// The length of the run of set bits that `bit` joins.
static int run_through(uint32_t lane, uint32_t bit) {
    uint32_t gaps = ~(lane | bit) << 1 | 1; // shifted to make room for a gap below the first cell
    uint32_t below = (bit << 1) - 1;
    return __builtin_ctz(gaps & ~below) - (31 - __builtin_clz(gaps & below)) - 1;
}

bool shape_is_valid(Shape shape) {
    return shape.width >= MIN_SIDE && shape.width <= MAX_SIDE && shape.height >= MIN_SIDE &&
           shape.height <= MAX_SIDE && shape.k >= MIN_K &&
           (shape.k <= shape.width || shape.k <= shape.height);
}

static bool is_inside(Shape shape, int column, int row) {
    return column >= 0 && column < shape.width && row >= 0 && row < shape.height;
}

int shape_windows(Shape shape, Window windows[MAX_WINDOWS]) {
    static const int steps[DIRECTIONS][2] = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};
    int count = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int across = steps[direction][0];
        int down = steps[direction][1];
        for (int start = 0; start < shape_cells(shape); start++) {
            int column = start % shape.width;
            int row = start / shape.width;
            if (is_inside(shape, column - across, row - down))
                continue; // not where a lane starts
            for (; is_inside(shape, column + across * (shape.k - 1), row + down * (shape.k - 1));
                 column += across, row += down)
                windows[count++] = (Window){(int16_t)(row * shape.width + column),
                                            (int16_t)(down * shape.width + across)};
        }
    }
    return count;
}

void board_init(Board *board, Shape shape, Side turn) {
    assert(shape_is_valid(shape));
    *board = (Board){.shape = shape, .turn = turn};
}

Side board_at(const Board *board, int cell) {
    Place place = place_of(board, cell);
    if (board->lanes[SIDE_X][ACROSS][place.lane[ACROSS]] & place.bit[ACROSS])
        return SIDE_X;
    return board->lanes[SIDE_O][ACROSS][place.lane[ACROSS]] & place.bit[ACROSS] ? SIDE_O : NO_SIDE;
}

int board_free_cells(const Board *board, int cells[MAX_CELLS]) {
    int width = board->shape.width;
    int count = 0;
    for (int row = 0; row < board->shape.height; row++) {
        uint32_t taken = board->lanes[SIDE_X][ACROSS][row] | board->lanes[SIDE_O][ACROSS][row];
        for (uint32_t left = ~taken & ((1U << width) - 1); left; left &= left - 1)
            cells[count++] = row * width + __builtin_ctz(left);
    }
    return count;
}

void board_put(Board *board, int cell, Side side) {
    assert(board_at(board, cell) == NO_SIDE);
    toggle(board, cell, side);
    board->marks++;
}

void board_play(Board *board, int cell) {
    board_put(board, cell, board->turn);
    board->turn = opponent(board->turn);
}

void board_take_back(Board *board, int cell) {
    Side owner = board_at(board, cell);
    assert(owner != NO_SIDE);
    toggle(board, cell, owner);
    board->marks--;
    board->turn = owner;
}

bool board_makes_line(const Board *board, int cell, Side side) {
    Place place = place_of(board, cell);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        uint32_t lane = board->lanes[side][direction][place.lane[direction]];
        if (run_through(lane, place.bit[direction]) >= board->shape.k)
            return true;
    }
    return false;
}

// The cells that belong to `owner` and where a mark of `side` makes a line.
static int cells_making_lines(const Board *board, Side owner, Side side, int cells[MAX_CELLS]) {
    int count = 0;
    for (int cell = 0; cell < shape_cells(board->shape); cell++)
        if (board_at(board, cell) == owner && board_makes_line(board, cell, side))
            cells[count++] = cell;
    return count;
}

int board_winning_cells(const Board *board, Side side, int cells[MAX_CELLS]) {
    return cells_making_lines(board, NO_SIDE, side, cells);
}

int board_line_cells(const Board *board, Side side, int cells[MAX_CELLS]) {
    return cells_making_lines(board, side, side, cells);
}

Random board_random(const Board *board, uint64_t seed) {
    uint64_t state = scramble(seed) + board->turn;
    for (int cell = 0; cell < shape_cells(board->shape); cell++)
        state = scramble(state + 1 + board_at(board, cell));
    return (Random){state};
}
