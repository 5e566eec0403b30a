#ifndef TTT_PROOF_FULL_SEARCH_H
#define TTT_PROOF_FULL_SEARCH_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/budget.h"
#include "proof/certificate.h"
#include "proof/full/lines.h"
#include "proof/full/pairing.h"
#include "proof/table.h"
#include "proof/window_counts.h"

// Which positions other threads are searching, so that a thread can turn to another move first
// (as in Weill's ABDADA). Claims only steer, so a lost or stale one does no harm.

enum { CLAIM_SLOTS = 1024 };

typedef struct {
    _Atomic uint64_t slot[CLAIM_SLOTS];
} Claims;

static inline bool claims_have(const Claims *claims, uint64_t key) {
    return atomic_load_explicit(&claims->slot[key % CLAIM_SLOTS], memory_order_relaxed) == key;
}

static inline void claims_set(Claims *claims, uint64_t key, bool is_claimed) {
    atomic_store_explicit(&claims->slot[key % CLAIM_SLOTS], is_claimed ? key : 0,
                          memory_order_relaxed);
}

// The full proof search for any position: it tries every live cell until few enough are left to
// hand the rest to bitmask_search.h. Under rules where a mark can hurt, it tries every legal one.

// The attacker's aim is to win, and the defender's is not to lose. Returns a cell that achieves
// the mover's aim, or NO_CELL if none does. The mover must have a legal move, and no line to finish
// at once. The answer means nothing if the budget is spent. `claims` is NULL on one thread.
int exhaustive_solve(WindowCounts *counts, Side attacker, Side mover, Table *table, Claims *claims,
                     Budget *budget);

// The moves that it tries where a mark never hurts and nobody has a threat.
void exhaustive_moves(const WindowCounts *counts, MoveList *moves);

// The full proof search, for a position with few enough live cells to fit a machine word.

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

// Writes what bitmask_search.h proves as the steps of a certificate. The table has only results, so
// this walks the proof again, and asks the search for each move of the side that achieves its aim.

typedef struct {
    WindowCounts *counts;
    Side side; // which has been proved to achieve its aim
    Aim aim;
    Table *table;
    Budget *budget;
    Certificate *certificate;
} ProofWalk;

// Writes what exhaustive.h proves as the steps of a certificate, where a mark never hurts.

// Returns the step for the position, which is a pass unless the walk's side is the mover, or 0 if
// the budget is spent. `sweeps` is what to allow for a pairing of that first position.
StepNumber exhaustive_write(const ProofWalk *walk, Side mover, int sweeps);

#endif
