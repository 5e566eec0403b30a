// What is left of a position once taken cells, blocked lines and cells in no open line are dropped.
#ifndef TTT_PROOF_FULL_LIVE_CELLS_H
#define TTT_PROOF_FULL_LIVE_CELLS_H

#include "proof/full/lines.h"
#include "proof/symmetry.h"
#include "rules/board.h"

typedef struct {
    Lines lines[2];          // by side
    Cells bit_of[MAX_CELLS]; // 0 for a cell that no longer matters
    int cell_of[CELL_BITS];  // by bit index
    int symmetry_count;      // those that leave the position as it is, less the identity
    uint8_t image[MAX_SYMMETRIES][CELL_BITS]; // of each bit index under each of them
} LiveCells;

// Returns false if more than CELL_BITS cells still matter.
bool live_cells_init(LiveCells *live, const Board *board);

#endif
