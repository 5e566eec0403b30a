#include "proof/cells.h"

enum { MIRROR_COLUMNS = 1, MIRROR_ROWS = 2, TRANSPOSE = 4 };

int symmetry_image(Shape shape, Symmetry symmetry, int cell) {
    int row = cell / shape.width;
    int column = cell % shape.width;
    if (symmetry & MIRROR_COLUMNS)
        column = shape.width - 1 - column;
    if (symmetry & MIRROR_ROWS)
        row = shape.height - 1 - row;
    return symmetry & TRANSPOSE ? column * shape.width + row : row * shape.width + column;
}

static bool preserves(const Board *board, Symmetry symmetry) {
    for (int cell = 0; cell < shape_cells(board->shape); cell++)
        if (board_at(board, cell) != board_at(board, symmetry_image(board->shape, symmetry, cell)))
            return false;
    return true;
}

Symmetries symmetries_of(const Board *board) {
    Symmetries symmetries = {0};
    Symmetry last = board->shape.width == board->shape.height ? MAX_SYMMETRIES : TRANSPOSE - 1;
    for (Symmetry symmetry = 1; symmetry <= last; symmetry++)
        if (preserves(board, symmetry))
            symmetries.each[symmetries.count++] = symmetry;
    return symmetries;
}

int symmetries_lowest(const Symmetries *symmetries, Shape shape, int cell) {
    int lowest = cell;
    for (int i = 0; i < symmetries->count; i++) {
        int image = symmetry_image(shape, symmetries->each[i], cell);
        if (image < lowest)
            lowest = image;
    }
    return lowest;
}
