// A board with a running count of the marks in each window, for proofs on boards of any size. A
// window is open for a side if the other has no mark in it.
#ifndef TTT_PROOF_WINDOW_COUNTS_H
#define TTT_PROOF_WINDOW_COUNTS_H

#include "proof/cells.h"
#include "proof/table.h"
#include "rules/board.h"

enum { MAX_MEMBERSHIPS = 14784 }; // windows times k, which is greatest on 26x26 with k=11

typedef struct {
    int count;
    int16_t *window; // in WindowCounts.listed, so a copy needs counts_copy
} WindowList;

typedef struct {
    Board board; // its turn means nothing: searches pass, and name the side that they mean
    bool is_monotone;
    int depth;                           // marks made since counts_init,
    int16_t played[MAX_CELLS];           // their cells,
    Signature signatures[MAX_CELLS + 1]; // and the signature before and after each
    CellSet owned[2];
    uint8_t owner[MAX_CELLS];
    int window_count;
    Window windows[MAX_WINDOWS];
    uint8_t marks[MAX_WINDOWS][2];
    // The windows through cell c are through[through_start[c]] up to through_start[c + 1].
    int through_start[MAX_CELLS + 1];
    int16_t through[MAX_MEMBERSHIPS];
    // By side and cells lacking. A window stays listed when it moves on, so check counts_lacks.
    WindowList lacking[2][MAX_SIDE + 1];
    // A side's k + 1 lists each have room for every window, and one to spare.
    int16_t listed[2][MAX_MEMBERSHIPS + MAX_WINDOWS + MAX_SIDE + 1];
} WindowCounts;

typedef struct {
    int count;
    int16_t cell[MAX_CELLS];
} MoveList;

void counts_init(WindowCounts *counts, const Board *board);

void counts_copy(WindowCounts *to, const WindowCounts *from);

void counts_mark(WindowCounts *counts, int cell, Side side);

// Takes back the latest mark, which is in `cell`.
void counts_unmark(WindowCounts *counts, int cell);

// Likewise for a free cell or PASS.
static inline void counts_make_move(WindowCounts *counts, int move, Side side) {
    if (move != PASS)
        counts_mark(counts, move, side);
}

static inline void counts_unmake_move(WindowCounts *counts, int move) {
    if (move != PASS)
        counts_unmark(counts, move);
}

static inline Signature counts_signature(const WindowCounts *counts) {
    return counts->signatures[counts->depth];
}

// Whether `side` may play in a free cell.
bool counts_is_legal(const WindowCounts *counts, int cell, Side side);

// Whether there are free cells, and all are fouls for `side`.
bool counts_must_pass(const WindowCounts *counts, Side side);

// The free cells; if `is_symmetric`, only the lowest of those that are each other's images.
CellSet counts_free_cells(const WindowCounts *counts, bool is_symmetric);

// Whether the window is open for `side` and lacks just that many cells.
static inline bool counts_lacks(const WindowCounts *counts, int window, Side side, int missing) {
    return counts->marks[window][side] + missing == counts->board.shape.k &&
           counts->marks[window][opponent(side)] == 0;
}

// How many windows do, for up to k cells.
int counts_lacking(const WindowCounts *counts, Side side, int missing);

// What it costs, in nodes, to look at every window.
static inline uint64_t counts_scan_nodes(const WindowCounts *counts) {
    return 1 + (uint64_t)counts->window_count / 8;
}

// Lists the free cells of a window and returns their number.
int counts_gaps(const WindowCounts *counts, int window, int gaps[MAX_SIDE]);

// Finds up to two cells that would finish a line for `side`; returns how many it found.
int counts_threats(const WindowCounts *counts, Side side, int cells[2]);

// Whether the other side, to move and with no line to finish, must lose to these threats.
bool counts_threats_win(const WindowCounts *counts, Side side, const int cells[2], int count);

// What an open window adds to the weight of its cells: three times as much for each mark in it.
static inline int line_weight(int missing) {
    static const int weights[] = {0, 8100, 2700, 900, 300, 100, 33, 11, 4};
    return missing < (int)(sizeof weights / sizeof *weights) ? weights[missing] : 1;
}

// Adds to `weights` for the free cells of the side's open windows that lack up to `most_missing`.
void counts_weigh(const WindowCounts *counts, Side side, int most_missing, int weights[MAX_CELLS]);

// Adds to `cells` all those of the side's open windows that lack up to `most_missing`.
void counts_add_cells(const WindowCounts *counts, Side side, int most_missing, CellSet *cells);

// Lists the cells that have any weight, the heaviest first.
void counts_rank(const WindowCounts *counts, const int weights[MAX_CELLS], MoveList *moves);

// Lists every cell that is in an open window of either side, the most promising first.
void counts_live_cells(const WindowCounts *counts, MoveList *moves);

// Lists every cell that `side` may play in, likewise, or else the PASS that it must make.
void counts_legal_moves(const WindowCounts *counts, Side side, MoveList *moves);

// A block if `side` has one, and else the first of those; NO_CELL on a full board.
int counts_likeliest_move(const WindowCounts *counts, Side side);

#endif
