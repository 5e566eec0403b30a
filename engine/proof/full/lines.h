// A position with at most 64 live cells, as each side's open lines: the sets of free cells that its
// open windows still lack. That is all that a proof needs to know, so positions with the same open
// lines are the same game.
#ifndef TTT_PROOF_FULL_LINES_H
#define TTT_PROOF_FULL_LINES_H

#include <stdbool.h>
#include <stdint.h>

#include "proof/cells.h"
#include "rules/board.h"

// No line contains another, so at most one starts at each cell in each direction.
enum { MAX_LINES = 4 * CELL_BITS };

typedef struct {
    int count;
    Cells line[MAX_LINES]; // those of one ray are neighbours, in order along it
} Lines;

// Adds a line at the end. Of two neighbours where one contains the other, only the shorter stays:
// whoever fills the longer has already won.
static inline void lines_add(Lines *lines, Cells line) {
    if (lines->count > 0 && !(lines->line[lines->count - 1] & ~line))
        return;
    while (lines->count > 0 && !(line & ~lines->line[lines->count - 1]))
        lines->count--;
    lines->line[lines->count++] = line;
}

// The lines after their owner takes `cell`.
void lines_advance(Lines *after, const Lines *before, Cells cell);

// The lines after the other side takes `cells`. `after` may be `before`.
void lines_block(Lines *after, const Lines *before, Cells cells);

// The cells that finish a line at once.
Cells lines_threats(const Lines *lines);

// What is left of a position once taken cells, blocked lines and cells in no open line are dropped.
typedef struct {
    Lines lines[2];          // by side
    Cells bit_of[MAX_CELLS]; // 0 for a cell that no longer matters
    int cell_of[CELL_BITS];  // by bit index
    int symmetry_count;      // those that leave the position as it is, less the identity
    uint8_t image[MAX_SYMMETRIES][CELL_BITS]; // of each bit index under each of them
} LiveCells;

// Returns false if more than CELL_BITS cells still matter.
bool live_cells_init(LiveCells *live, const Board *board);

// ---- Which moves a proof has to try, and in what order

typedef struct {
    Cells worthwhile;      // every other cell is dead, or no better than one of these
    int weight[CELL_BITS]; // the heavier cell is tried first
} MoveOrder;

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
