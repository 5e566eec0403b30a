#include "proof/full/live_cells.h"

typedef struct {
    LiveCells *live;
    int used; // bit indexes
    Side owner[MAX_CELLS];
} Builder;

static bool add_if_open(Builder *builder, Side side, Window window, int k) {
    LiveCells *live = builder->live;
    int end = window.first + k * window.step;
    for (int cell = window.first; cell < end; cell += window.step)
        if (builder->owner[cell] == opponent(side))
            return true;
    Cells line = 0;
    for (int cell = window.first; cell < end; cell += window.step) {
        if (builder->owner[cell] == NO_SIDE && !live->bit_of[cell]) {
            if (builder->used == CELL_BITS)
                return false;
            live->cell_of[builder->used] = cell;
            live->bit_of[cell] = cell_at(builder->used++);
        }
        line |= live->bit_of[cell];
    }
    lines_add(&live->lines[side], line);
    return true;
}

bool live_cells_init(LiveCells *live, const Board *board) {
    Builder builder = {.live = live};
    for (int cell = 0; cell < shape_cells(board->shape); cell++) {
        builder.owner[cell] = board_at(board, cell);
        live->bit_of[cell] = 0;
    }
    Window windows[MAX_WINDOWS];
    int window_count = shape_windows(board->shape, windows);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        live->lines[side].count = 0;
        for (int i = 0; i < window_count; i++)
            if (!add_if_open(&builder, side, windows[i], board->shape.k))
                return false;
    }

    Symmetries symmetries = symmetries_of(board);
    live->symmetry_count = symmetries.count;
    for (int i = 0; i < symmetries.count; i++) {
        for (int bit = 0; bit < builder.used; bit++) {
            int image = symmetry_image(board->shape, symmetries.each[i], live->cell_of[bit]);
            live->image[i][bit] = (uint8_t)first_index(live->bit_of[image]);
        }
    }
    return true;
}
