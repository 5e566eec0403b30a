#include "search/pressure.h"

// A window that the mover can fill is worth half as much again for each mark that it holds. The
// slow rise favours many lines over one long one, since forks are made of many.
static int window_pressure(int marks) {
    enum { EMPTY = 8, MOST_MARKS = 8 };
    int pressure = EMPTY;
    for (int i = 0; i < marks && i < MOST_MARKS; i++)
        pressure += pressure / 2;
    return pressure;
}

void pressure_estimate(const Board *board, Root *root) {
    int pressure[MAX_CELLS] = {0};
    bool forces[MAX_CELLS] = {false};
    int k = board->shape.k;
    Window windows[MAX_WINDOWS];
    int count = shape_windows(board->shape, windows);
    for (const Window *window = windows; window < windows + count; window++) {
        int marks = board_marks_in(board, *window, board->turn);
        for (int i = 0; i < k && marks >= 0; i++) {
            pressure[window_cell(*window, i)] += window_pressure(marks);
            forces[window_cell(*window, i)] |= marks == k - 2;
        }
    }
    // A four shows the opponent its one good move, so fours are kept until they win.
    for (RootMove *move = root->moves; move < root->moves + root->count; move++)
        move->estimate = forces[move->ranked.cell] ? -1 : pressure[move->ranked.cell];
    root_sort(root);
}
