#include "eval/line_potential.h"

void add_line_potential(const Board *board, Side side, uint64_t potential[MAX_CELLS]) {
    Window windows[MAX_WINDOWS];
    int count = shape_windows(board->shape, windows);
    for (const Window *window = windows; window < windows + count; window++) {
        int marks[NO_SIDE + 1] = {0};
        for (int i = 0; i < board->shape.k; i++)
            marks[board_at(board, window_cell(*window, i))]++;
        if (marks[opponent(side)] > 0)
            continue;
        for (int i = 0; i < board->shape.k; i++)
            potential[window_cell(*window, i)] += UINT64_C(1) << 2 * marks[side];
    }
}
