#include "coach/explain.h"

#include <stdlib.h>

#include "rules/renju.h"

static Board with_mark(Board board, int cell, Side side) {
    board_put(&board, cell, side);
    return board;
}

// Lists the legal moves that would give the side two winning cells, and returns their number.
static int find_forks(Board board, Side side, int cells[MAX_CELLS]) {
    board.turn = side;
    int forks = 0;
    for (int i = 0, count = board_legal_cells(&board, cells); i < count; i++) {
        Board after = with_mark(board, cells[i], side);
        int winning[MAX_CELLS];
        if (board_winning_cells(&after, side, winning) > 1)
            cells[forks++] = cells[i];
    }
    return forks;
}

static Reason find_reason(const Board *board, int cell, int cells[MAX_CELLS], int *count) {
    Side mover = board->turn;
    Side other = opponent(mover);
    Board after = with_mark(*board, cell, mover);
    if (board_makes_line(board, cell, mover)) {
        *count = board_line_cells(&after, mover, cells);
        return REASON_WIN;
    }
    if (board_makes_line(board, cell, other)) {
        Board lost = with_mark(*board, cell, other);
        *count = board_line_cells(&lost, other, cells);
        return REASON_BLOCK;
    }
    *count = board_winning_cells(&after, mover, cells);
    if (*count > 0)
        return *count > 1 ? REASON_FORK : REASON_THREAT;
    int left[MAX_CELLS];
    *count = find_forks(*board, other, cells);
    if (*count > 0 && find_forks(after, other, left) == 0)
        return REASON_PARRY;
    *count = 0;
    return REASON_NONE;
}

void explain_move(const Board *board, int cell, Explanation *explanation) {
    explanation->reason = find_reason(board, cell, explanation->cells, &explanation->count);
}

// ---- The lines through one cell

// Steps lead to higher cells. NO_CELL if that is off the board.
static int cell_along(Shape shape, int cell, Direction direction, int steps) {
    static const int across[] = {[ACROSS] = 1, [FALLING] = 1, [RISING] = -1};
    static const int down[] = {[DOWN] = 1, [FALLING] = 1, [RISING] = 1};
    int column = cell % shape.width + steps * across[direction];
    int row = cell / shape.width + steps * down[direction];
    bool is_on_board = column >= 0 && column < shape.width && row >= 0 && row < shape.height;
    return is_on_board ? row * shape.width + column : NO_CELL;
}

static bool holds(const Board *board, int cell, Side side) {
    return cell != NO_CELL && board_at(board, cell) == side;
}

// The unbroken marks through a marked cell, if they win.
static Row winning_row(const Board *board, int cell, Direction direction) {
    Side side = board_at(board, cell);
    int steps = 0;
    while (holds(board, cell_along(board->shape, cell, direction, steps - 1), side))
        steps--;
    Row row = {0};
    for (int next; holds(board, next = cell_along(board->shape, cell, direction, steps), side);
         steps++)
        row.cells[row.count++] = next;
    if (board_wants_exact(board, side) ? row.count != board->shape.k : row.count < board->shape.k)
        row.count = 0;
    return row;
}

// Lists the cells, at most two, that would finish a line through a marked cell.
static int find_finishers(const Board *board, int cell, Direction direction, int found[2]) {
    Side side = board_at(board, cell);
    int count = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        int end = cell;
        while (holds(board, end, side))
            end = cell_along(board->shape, end, direction, sign);
        if (!holds(board, end, NO_SIDE))
            continue;
        Board after = with_mark(*board, end, side);
        if (winning_row(&after, cell, direction).count > 0)
            found[count++] = end;
    }
    return count;
}

static bool is_open_four(const Board *board, int cell, Direction direction) {
    int ends[2];
    return find_finishers(board, cell, direction, ends) == 2 &&
           cell_along(board->shape, ends[0], direction, board->shape.k) == ends[1];
}

// The marks of the open three through a marked cell, or none.
static Row find_open_three(const Board *board, int cell, Direction direction) {
    Shape shape = board->shape;
    Side side = board_at(board, cell);
    Row three = {0};
    for (int steps = 2 - shape.k; steps <= shape.k - 2 && three.count == 0; steps++) {
        int next = cell_along(shape, cell, direction, steps);
        if (!holds(board, next, NO_SIDE))
            continue;
        Board after = with_mark(*board, next, side);
        int ends[2];
        if (!is_open_four(&after, cell, direction) || renju_foul(board, next, side) != FOUL_NONE)
            continue;
        find_finishers(&after, cell, direction, ends);
        for (int i = 1; i < shape.k; i++)
            if (cell_along(shape, ends[0], direction, i) != next)
                three.cells[three.count++] = cell_along(shape, ends[0], direction, i);
    }
    return three;
}

static int compare_cells(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

Attack explain_attack(const Board *board, int cell, Side side) {
    Board after = with_mark(*board, cell, side);
    Attack attack = {0};
    for (Direction direction = ACROSS; direction < DIRECTIONS; direction++) {
        Row line = winning_row(&after, cell, direction);
        if (line.count > 0)
            return (Attack){.line = line};
        int count = find_finishers(&after, cell, direction, attack.threats + attack.threat_count);
        attack.threat_count += count;
        attack.is_open_four |= is_open_four(&after, cell, direction);
        Row three = count == 0 ? find_open_three(&after, cell, direction) : (Row){0};
        if (three.count > 0)
            attack.threes[attack.three_count++] = three;
    }
    qsort(attack.threats, (size_t)attack.threat_count, sizeof *attack.threats, compare_cells);
    return attack;
}

Row explain_neighbours(const Board *board, int cell, Side side, int *windows) {
    Shape shape = board->shape;
    Row fullest = {0};
    *windows = 0;
    for (Direction direction = ACROSS; direction < DIRECTIONS; direction++) {
        for (int first = 1 - shape.k; first <= 0; first++) {
            Row marks = {0};
            bool is_open = true;
            for (int i = first; i < first + shape.k && is_open; i++) {
                int next = cell_along(shape, cell, direction, i);
                is_open = next != NO_CELL && !holds(board, next, opponent(side));
                if (holds(board, next, side))
                    marks.cells[marks.count++] = next;
            }
            *windows += is_open;
            fullest = is_open && marks.count > fullest.count ? marks : fullest;
        }
    }
    return fullest;
}
