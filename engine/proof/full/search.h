// The full search, which proves wins and their absence: depth-first, over every move that matters.
// While more than 64 cells are live it works on a WindowCounts (the wide search), and from then on
// with bit masks (the narrow search). Where a mark can hurt it stays wide, and tries every legal
// move. steps.c writes its proofs as certificates.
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

// The attacker's aim is to win, and the defender's is not to lose.
typedef enum { ATTACKER, DEFENDER } Aim;

enum { BUSY_SLOTS = 1024 };

// Which positions other threads are searching, so that a thread can turn to another move first
// (as in Weill's ABDADA). It only steers, so a lost or stale entry does no harm.
typedef struct {
    _Atomic uint64_t slot[BUSY_SLOTS];
} BusyTable;

static inline bool is_busy(const BusyTable *busy, uint64_t key) {
    return atomic_load_explicit(&busy->slot[key % BUSY_SLOTS], memory_order_relaxed) == key;
}

static inline void set_busy(BusyTable *busy, uint64_t key, bool value) {
    atomic_store_explicit(&busy->slot[key % BUSY_SLOTS], value ? key : 0, memory_order_relaxed);
}

// Returns a move that achieves the mover's aim, or NO_CELL if none does. The board must not be
// full, nor the mover have a line to finish. The answer means nothing if the budget is spent.
// `busy` is NULL on one thread.
int full_search(WindowCounts *counts, Side attacker, Side mover, Table *table, BusyTable *busy,
                Budget *budget);

typedef struct {
    WindowCounts *counts;
    Side side; // which has been proved to achieve its aim
    Aim aim;
    Table *table;
    Budget *budget;
    Certificate *certificate;
    BusyTable *busy; // NULL on one thread
    bool is_helper;  // it writes steps only so that the first thread finds them in the table
} StepWriter;

// Where a mark never hurts: writes the proof as steps. Returns the step for the position, which is
// a pass unless the writer's side is the mover, or 0 if the budget is spent. `sweeps` is what to
// allow for a pairing of that first position.
StepNumber full_search_write(const StepWriter *writer, Side mover, int sweeps);

// ---- The parts of the search that steps.c retraces

// The moves that the wide search tries where nobody has a threat.
void full_search_moves(const WindowCounts *counts, Side mover, MoveList *moves);

// Whether it finds a pairing that the defender may play.
bool full_search_pairs(const WindowCounts *counts, Side attacker, int sweeps, Budget *budget,
                       MoveList *pairs);

typedef struct {
    const LiveCells *live;
    Table *table;
    BusyTable *busy; // NULL on one thread
    Budget *budget;
    bool is_selective;        // it gives up on a position after a few defences
    Cells killers[CELL_BITS]; // by depth, the latest defence that left a pairing
} NarrowSearch;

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

// The heaviest of the moves that no other thread is on, or else of all.
Cells narrow_next_move(const NarrowSearch *search, const OpenLines *position, Aim mover,
                       const MoveOrder *order, Cells moves);

// Tells the other threads that this one starts on a move, or has done with it.
void narrow_set_busy(const NarrowSearch *search, const OpenLines *position, Aim mover, Cells move,
                     bool value);

// Returns cells, any of which achieves the mover's aim, or 0 if none does. The mover must have no
// line to finish at once. Where a defence holds by a pairing, that is put in `pairing`. The answer
// means nothing if the budget is spent.
Cells narrow_solve(NarrowSearch *search, const OpenLines *position, Aim mover, Pairing *pairing);

#endif
