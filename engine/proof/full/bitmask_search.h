// The full proof search, for a position with few enough live cells to fit a machine word.
#ifndef TTT_PROOF_FULL_BITMASK_SEARCH_H
#define TTT_PROOF_FULL_BITMASK_SEARCH_H

#include "base/budget.h"
#include "proof/full/claims.h"
#include "proof/full/live_cells.h"
#include "proof/full/pairing.h"
#include "proof/memory/table.h"

// The attacker's aim is to win, and the defender's is not to lose.
typedef enum { ATTACKER, DEFENDER } Aim;

typedef struct {
    const LiveCells *live;
    Table *table;
    Claims *claims; // NULL on one thread
    Budget *budget;
    bool hasty;
    Cells killers[CELL_BITS]; // by depth, the latest defence that left a pairing
} BitmaskSearch;

typedef struct {
    Lines lines[2];      // by aim
    Cells taken[2];      // since the first position
    unsigned symmetries; // a bit for each of the first position's that the moves have kept
} OpenLines;

void open_lines_init(OpenLines *position, const LiveCells *live, Side attacker);

void open_lines_play(OpenLines *after, const OpenLines *before, const LiveCells *live, Aim mover,
                     Cells move);

// The move and its mirror images, which all have the same value.
Cells open_lines_images(const OpenLines *position, const LiveCells *live, Cells move);

// Returns cells, any of which achieves the mover's aim, or 0 if none does. The mover must have no
// line to finish at once. Where a defence holds by a pairing, that is put in `pairing`. The answer
// means nothing if the budget is spent.
Cells bitmask_solve(BitmaskSearch *search, const OpenLines *position, Aim mover, Pairing *pairing);

#endif
