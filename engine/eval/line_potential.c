#include "eval/line_potential.h"

void add_line_potential(const Board *board, Side side, uint64_t potential[MAX_CELLS]) {
    Window windows[MAX_WINDOWS];
    int count = shape_windows(board->shape, windows);
    for (const Window *window = windows; window < windows + count; window++) {
        int marks = board_marks_in(board, *window, side);
        for (int i = 0; i < board->shape.k && marks >= 0; i++)
            potential[window_cell(*window, i)] += UINT64_C(1) << 2 * marks;
    }
}
