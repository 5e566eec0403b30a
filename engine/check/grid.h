// The cells and windows of a board. A window is k cells in a row: whoever owns all of one has won.
#ifndef TTT_CHECK_GRID_H
#define TTT_CHECK_GRID_H

#include <stdbool.h>

enum {
    GRID_SIDE = 26, // the longest
    GRID_CELLS = GRID_SIDE * GRID_SIDE,
    GRID_WINDOWS = 4 * GRID_CELLS,
    GRID_SYMMETRIES = 8,
};

// Cells count from 0, row by row.
typedef struct {
    int width, height, k;
    int cells, windows;
    short window[GRID_WINDOWS][GRID_SIDE]; // its cells
    short first_in_row[GRID_WINDOWS]; // the windows of one row, column or diagonal follow this one
    int through_count[GRID_CELLS];    // how many windows a cell is in,
    short through[GRID_CELLS][4 * GRID_SIDE]; // and which
} Grid;

// Takes sides and a k from 1 to GRID_SIDE.
void grid_init(Grid *grid, int width, int height, int k);

// Where a cell goes under one of the board's mirrorings and turns. Symmetry 0 moves nothing, and so
// do those that would swap rows with columns of another length.
int grid_image(const Grid *grid, int symmetry, int cell);

#endif
