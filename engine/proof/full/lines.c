#include "proof/full/lines.h"

#include <string.h>

#include "proof/window_counts.h"

void lines_advance(Lines *after, const Lines *before, Cells cell) {
    after->count = 0;
    for (int i = 0; i < before->count; i++)
        lines_add(after, before->line[i] & ~cell);
}

void lines_block(Lines *after, const Lines *before, Cells cells) {
    int count = 0;
    for (int i = 0, end = before->count; i < end; i++) {
        Cells line = before->line[i];
        after->line[count] = line;
        count += !(line & cells);
    }
    after->count = count;
}

Cells lines_threats(const Lines *lines) {
    Cells threats = 0;
    for (int i = 0; i < lines->count; i++)
        threats |= several(lines->line[i]) ? 0 : lines->line[i];
    return threats;
}

// ---- From a board to its open lines

typedef struct {
    LiveCells *live;
    int used; // bit indexes
    Side owner[MAX_CELLS];
} Builder;

// Returns false if that takes more than CELL_BITS cells.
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

// ---- Move ordering, domination and forks

static Cells weigh(MoveOrder *order, Cells companions[], const Lines *lines) {
    Cells all = 0;
    for (int i = 0; i < lines->count; i++) {
        Cells line = lines->line[i];
        int weight = line_weight(cell_count(line));
        all |= line;
        for (Cells left = line; left; left = without_first(left)) {
            order->weight[first_index(left)] += weight;
            companions[first_index(left)] &= line;
        }
    }
    return all;
}

void order_moves(MoveOrder *order, const Lines *mine, const Lines *theirs) {
    Cells companions[CELL_BITS]; // of a cell: those that are in every open line that it is in
    memset(companions, 0xFF, sizeof companions);
    memset(order->weight, 0, sizeof order->weight);
    Cells cells = weigh(order, companions, mine) | weigh(order, companions, theirs);
    // A cell is dominated by a companion: swapping the two in any line of play keeps every line
    // of the mover's and takes none away from those that the mover blocks. Both sides' lines count,
    // so threats are covered. Cells drop out one at a time, so that of two equals one stays.
    for (Cells left = cells; left; left = without_first(left))
        if (several(companions[first_index(left)] & cells))
            cells ^= first_cell(left);
    order->worthwhile = cells;
}

int order_heaviest(const MoveOrder *order, Cells cells) {
    int best = 0;
    for (; cells; cells = without_first(cells)) {
        int rated = order->weight[first_index(cells)] * CELL_BITS + first_index(cells);
        best = rated > best ? rated : best;
    }
    return best % CELL_BITS;
}

Tactics find_tactics(const Lines *lines) {
    Cells pairs[MAX_LINES];
    int count = 0;
    for (int i = 0; i < lines->count; i++) {
        pairs[count] = lines->line[i];
        count += !several(without_first(lines->line[i]));
    }
    Tactics tactics = {.parries = ~(Cells)0};
    for (int i = 0; i < count; i++) {
        tactics.forks |= tactics.forcing & pairs[i];
        tactics.forcing |= pairs[i];
    }
    for (Cells left = tactics.forks; left; left = without_first(left)) {
        Cells fork = first_cell(left);
        Cells prongs = 0;
        for (int i = 0; i < count; i++)
            prongs |= pairs[i] & fork ? pairs[i] ^ fork : 0;
        if (!several(prongs))
            tactics.forks ^= fork;
        else
            tactics.parries &= cell_count(prongs) == 2 ? fork | prongs : fork;
    }
    return tactics;
}
