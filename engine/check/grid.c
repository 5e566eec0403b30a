#include "check/grid.h"

static bool is_inside(const Grid *grid, int x, int y) {
    return x >= 0 && x < grid->width && y >= 0 && y < grid->height;
}

static void add_windows_from(Grid *grid, int x, int y, int dx, int dy) {
    short first = (short)grid->windows;
    for (; is_inside(grid, x + dx * (grid->k - 1), y + dy * (grid->k - 1)); x += dx, y += dy) {
        for (int i = 0; i < grid->k; i++) {
            int cell = (y + i * dy) * grid->width + x + i * dx;
            grid->window[grid->windows][i] = (short)cell;
            grid->through[cell][grid->through_count[cell]++] = (short)grid->windows;
        }
        grid->first_in_row[grid->windows++] = first;
    }
}

void grid_init(Grid *grid, int width, int height, int k) {
    static const int steps[4][2] = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};
    grid->width = width;
    grid->height = height;
    grid->k = k;
    grid->cells = width * height;
    grid->windows = 0;
    for (int cell = 0; cell < grid->cells; cell++)
        grid->through_count[cell] = 0;
    for (int i = 0; i < 4; i++)
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++)
                if (!is_inside(grid, x - steps[i][0], y - steps[i][1]))
                    add_windows_from(grid, x, y, steps[i][0], steps[i][1]);
}

int grid_image(const Grid *grid, int symmetry, int cell) {
    int x = symmetry & 1 ? grid->width - 1 - cell % grid->width : cell % grid->width;
    int y = symmetry & 2 ? grid->height - 1 - cell / grid->width : cell / grid->width;
    if (symmetry & 4)
        return grid->width == grid->height ? x * grid->width + y : cell;
    return y * grid->width + x;
}
