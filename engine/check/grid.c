#include "check/grid.h"

static const int STEPS[4][2] = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};

static bool is_inside(const Grid *grid, int x, int y) {
    return x >= 0 && x < grid->width && y >= 0 && y < grid->height;
}

int grid_along(const Grid *grid, int cell, int direction, int steps) {
    int x = cell % grid->width + steps * STEPS[direction][0];
    int y = cell / grid->width + steps * STEPS[direction][1];
    return is_inside(grid, x, y) ? y * grid->width + x : NOWHERE;
}

static void add_windows_from(Grid *grid, int start, int direction) {
    short first = (short)grid->windows;
    for (int from = 0; grid_along(grid, start, direction, from + grid->k - 1) != NOWHERE; from++) {
        int window = grid->windows++;
        for (int i = 0; i < grid->k; i++) {
            int cell = grid_along(grid, start, direction, from + i);
            grid->window[window][i] = (short)cell;
            grid->through[cell][grid->through_count[cell]++] = (short)window;
        }
        grid->first_in_row[window] = first;
        grid->beyond[window][0] = (short)grid_along(grid, start, direction, from - 1);
        grid->beyond[window][1] = (short)grid_along(grid, start, direction, from + grid->k);
    }
}

void grid_init(Grid *grid, int width, int height, int k) {
    grid->width = width;
    grid->height = height;
    grid->k = k;
    grid->can_hurt = false;
    grid->restricted = 0;
    grid->cells = width * height;
    grid->windows = 0;
    for (int cell = 0; cell < grid->cells; cell++)
        grid->through_count[cell] = 0;
    for (int direction = 0; direction < 4; direction++)
        for (int cell = 0; cell < grid->cells; cell++)
            if (grid_along(grid, cell, direction, -1) == NOWHERE)
                add_windows_from(grid, cell, direction);
}

int grid_image(const Grid *grid, int symmetry, int cell) {
    int x = symmetry & 1 ? grid->width - 1 - cell % grid->width : cell % grid->width;
    int y = symmetry & 2 ? grid->height - 1 - cell / grid->width : cell / grid->width;
    if (symmetry & 4)
        return grid->width == grid->height ? x * grid->width + y : cell;
    return y * grid->width + x;
}
