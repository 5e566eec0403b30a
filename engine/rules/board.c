#include "rules/board.h"

#include <assert.h>

#include "rules/renju.h"

static void toggle(Board *board, int cell, Side side) {
    Place place = board_place(board, cell);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        board->rays[side][direction][place.ray[direction]] ^= place.bit[direction];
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
                continue; // not where a ray starts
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
    *board = (Board){.shape = shape, .restricted = NO_SIDE, .turn = turn};
}

void board_set_rule(Board *board, Rule rule, Side first) {
    assert(rule != RULE_RENJU || board->shape.k == RENJU_K);
    board->rule = rule;
    board->restricted = rule == RULE_RENJU ? first : NO_SIDE;
}

Side board_at(const Board *board, int cell) {
    assert(cell >= 0 && cell < shape_cells(board->shape));
    Place place = board_place(board, cell);
    if (board->rays[SIDE_X][ACROSS][place.ray[ACROSS]] & place.bit[ACROSS])
        return SIDE_X;
    return board->rays[SIDE_O][ACROSS][place.ray[ACROSS]] & place.bit[ACROSS] ? SIDE_O : NO_SIDE;
}

int board_count(const Board *board, Side side) {
    int count = 0;
    for (int row = 0; row < board->shape.height; row++)
        count += __builtin_popcount(board->rays[side][ACROSS][row]);
    return count;
}

int board_free_cells(const Board *board, int cells[MAX_CELLS]) {
    int width = board->shape.width;
    int count = 0;
    for (int row = 0; row < board->shape.height; row++) {
        uint32_t taken = board->rays[SIDE_X][ACROSS][row] | board->rays[SIDE_O][ACROSS][row];
        for (uint32_t left = ~taken & ((1U << width) - 1); left; left &= left - 1)
            cells[count++] = row * width + __builtin_ctz(left);
    }
    return count;
}

bool board_is_legal(const Board *board, int cell) {
    return board_at(board, cell) == NO_SIDE && renju_foul(board, cell, board->turn) == FOUL_NONE;
}

int board_legal_cells(const Board *board, int cells[MAX_CELLS]) {
    int count = board_free_cells(board, cells);
    if (board->turn != board->restricted)
        return count;
    int legal = 0;
    for (int i = 0; i < count; i++)
        if (board_is_legal(board, cells[i]))
            cells[legal++] = cells[i];
    return legal;
}

bool board_can_move(const Board *board) {
    if (board->turn != board->restricted)
        return board_free_count(board) > 0;
    for (int cell = 0; cell < shape_cells(board->shape); cell++)
        if (board_is_legal(board, cell))
            return true;
    return false;
}

int board_legal_moves(const Board *board, int moves[MAX_CELLS]) {
    int count = board_legal_cells(board, moves);
    if (count == 0 && !board_is_drawn(board))
        moves[count++] = PASS;
    return count;
}

int board_marks_in(const Board *board, Window window, Side side) {
    int marks[NO_SIDE + 1] = {0};
    for (int i = 0; i < board->shape.k; i++)
        marks[board_at(board, window_cell(window, i))]++;
    return marks[opponent(side)] > 0 ? -1 : marks[side];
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

void board_make_move(Board *board, int move) {
    if (move != PASS)
        board_put(board, move, board->turn);
    board->turn = opponent(board->turn);
}

void board_unmake_move(Board *board, int move) {
    if (move == PASS)
        board->turn = opponent(board->turn);
    else
        board_take_back(board, move);
}

void board_take_back(Board *board, int cell) {
    Side owner = board_at(board, cell);
    assert(owner != NO_SIDE);
    toggle(board, cell, owner);
    board->marks--;
    board->turn = owner;
}

bool board_makes_line(const Board *board, int cell, Side side) {
    Place place = board_place(board, cell);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        uint32_t ray = board->rays[side][direction][place.ray[direction]];
        int run = ray_run(ray, place.bit[direction]);
        if (run >= board->shape.k && (run == board->shape.k || !board_wants_exact(board, side)))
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
