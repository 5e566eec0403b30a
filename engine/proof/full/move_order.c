#include "proof/full/move_order.h"

#include <string.h>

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
    // A cell is no better than a companion: swapping the two in any line of play keeps every line
    // of the mover's and takes none away from those that the mover blocks. Both sides' lines count,
    // so threats are covered. Cells drop out one at a time, so that one of two twins stays.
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
