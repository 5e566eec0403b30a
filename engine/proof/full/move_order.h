// Which moves a proof has to try, and in what order.
#ifndef TTT_PROOF_FULL_MOVE_ORDER_H
#define TTT_PROOF_FULL_MOVE_ORDER_H

#include "proof/full/lines.h"

typedef struct {
    Cells worthwhile;      // every other cell is dead, or no better than one of these
    int weight[CELL_BITS]; // a guess at each cell's worth
} MoveOrder;

// What an open line adds to the weight of its cells: three times as much for each mark in it.
static inline int line_weight(int missing) {
    static const int weights[] = {0, 8100, 2700, 900, 300, 100, 33, 11, 4};
    return missing < (int)(sizeof weights / sizeof *weights) ? weights[missing] : 1;
}

void order_moves(MoveOrder *order, const Lines *mine, const Lines *theirs);

// The index of the heaviest of `cells`, which must not be empty.
int order_heaviest(const MoveOrder *order, Cells cells);

typedef struct {
    Cells forcing; // cells that would threaten to finish a line
    Cells forks;   // cells that would make two such threats
    Cells parries; // cells that would leave no fork if the other side took one of them first
} Tactics;

// For lines that each lack at least two cells.
Tactics find_tactics(const Lines *lines);

// With a fork coming, any move that neither spoils it nor makes a threat loses outright.
static inline Cells order_playable(const MoveOrder *order, Tactics mine, Tactics theirs) {
    return order->worthwhile & (theirs.parries | mine.forcing);
}

#endif
