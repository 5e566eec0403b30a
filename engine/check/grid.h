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

// Of a cell, as seen by the side that a theorem is about: the hero.
typedef enum { FREE, HERO, RIVAL } Holder;

enum { NOWHERE = -1 };

// Cells count from 0, row by row.
typedef struct {
    int width, height, k;
    bool can_hurt;   // a mark its owner: by an overline, which is then no line, or by a foul
    char restricted; // under renju 'x' or 'o', to which alone that applies; else 0
    int cells, windows;
    short window[GRID_WINDOWS][GRID_SIDE]; // its cells
    short first_in_row[GRID_WINDOWS]; // the windows of one row, column or diagonal follow this one
    short beyond[GRID_WINDOWS][2];    // the cells next to its ends, or NOWHERE
    int through_count[GRID_CELLS];    // how many windows a cell is in,
    short through[GRID_CELLS][4 * GRID_SIDE]; // and which
} Grid;

// Takes sides and a k from 1 to GRID_SIDE. The rule is free-style.
void grid_init(Grid *grid, int width, int height, int k);

// The cell so many steps away in one of the four directions, or NOWHERE.
int grid_along(const Grid *grid, int cell, int direction, int steps);

// Where a cell goes under one of the board's mirrorings and turns. Symmetry 0 moves nothing, and so
// do those that would swap rows with columns of another length.
int grid_image(const Grid *grid, int symmetry, int cell);

#endif
