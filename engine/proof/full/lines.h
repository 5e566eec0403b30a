// One side's open lines, each as the set of free cells that it still lacks. This is all that a
// proof needs to know of a position, so positions with the same open lines are the same game.
#ifndef TTT_PROOF_FULL_LINES_H
#define TTT_PROOF_FULL_LINES_H

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t Cells; // bit i is the i-th cell that still matters

#define ALL_CELLS (~(Cells)0)

// No line contains another, so at most one starts at each cell in each direction.
enum { CELL_BITS = 64, MAX_LINES = 4 * CELL_BITS };

typedef struct {
    int count;
    Cells line[MAX_LINES]; // those of one ray are neighbours, in order along it
} Lines;

static inline int first_index(Cells cells) {
    return __builtin_ctzll(cells);
}

static inline Cells cell_at(int index) {
    return (Cells)1 << index;
}

static inline Cells first_cell(Cells cells) {
    return cells & -cells;
}

static inline Cells without_first(Cells cells) {
    return cells & (cells - 1);
}

static inline bool several(Cells cells) {
    return without_first(cells) != 0;
}

// Not the builtin, which is a library call unless the build names a processor.
static inline int cell_count(Cells cells) {
    cells -= cells >> 1 & 0x5555555555555555U;
    cells = (cells & 0x3333333333333333U) + (cells >> 2 & 0x3333333333333333U);
    return (int)(((cells + (cells >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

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

#endif
