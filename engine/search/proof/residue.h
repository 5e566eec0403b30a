// What is left of a position once taken cells, blocked lines and cells in no open line are dropped.
#ifndef TTT_SEARCH_PROOF_RESIDUE_H
#define TTT_SEARCH_PROOF_RESIDUE_H

#include "rules/board.h"
#include "search/proof/lines.h"
#include "search/proof/symmetry.h"

typedef struct {
    Lines lines[2];          // by side
    Cells bit_of[MAX_CELLS]; // 0 for a cell that no longer matters
    int cell_of[CELL_BITS];  // by bit index
    int symmetry_count;      // those that leave the position as it is, less the identity
    uint8_t image[MAX_SYMMETRIES][CELL_BITS]; // of each bit index under each of them
} Residue;

// Returns false if more than CELL_BITS cells still matter.
bool residue_init(Residue *residue, const Board *board);

#endif
