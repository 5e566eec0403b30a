#include "coach/explain.h"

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
