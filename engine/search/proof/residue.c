#include "search/proof/residue.h"

typedef struct {
    Residue *residue;
    int used; // bit indexes
    Side owner[MAX_CELLS];
} Builder;

static bool add_if_open(Builder *builder, Side side, Window window, int k) {
    Residue *residue = builder->residue;
    int end = window.first + k * window.step;
    for (int cell = window.first; cell < end; cell += window.step)
        if (builder->owner[cell] == opponent(side))
            return true;
    Cells line = 0;
    for (int cell = window.first; cell < end; cell += window.step) {
        if (builder->owner[cell] == NO_SIDE && !residue->bit_of[cell]) {
            if (builder->used == CELL_BITS)
                return false;
            residue->cell_of[builder->used] = cell;
            residue->bit_of[cell] = cell_at(builder->used++);
        }
        line |= residue->bit_of[cell];
    }
    lines_add(&residue->lines[side], line);
    return true;
}

bool residue_init(Residue *residue, const Board *board) {
    Builder builder = {.residue = residue};
    for (int cell = 0; cell < shape_cells(board->shape); cell++) {
        builder.owner[cell] = board_at(board, cell);
        residue->bit_of[cell] = 0;
    }
    Window windows[MAX_WINDOWS];
    int window_count = shape_windows(board->shape, windows);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        residue->lines[side].count = 0;
        for (int i = 0; i < window_count; i++)
            if (!add_if_open(&builder, side, windows[i], board->shape.k))
                return false;
    }

    Symmetries symmetries = symmetries_of(board);
    residue->symmetry_count = symmetries.count;
    for (int i = 0; i < symmetries.count; i++) {
        for (int bit = 0; bit < builder.used; bit++) {
            int image = symmetry_image(board->shape, symmetries.each[i], residue->cell_of[bit]);
            residue->image[i][bit] = (uint8_t)first_index(residue->bit_of[image]);
        }
    }
    return true;
}
