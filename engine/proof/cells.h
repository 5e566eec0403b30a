// Sets of cells, and the board's symmetries.
#ifndef TTT_PROOF_CELLS_H
#define TTT_PROOF_CELLS_H

#include "rules/board.h"

// ---- Sets of up to 64 cells

typedef uint64_t Cells; // bit i is the i-th live cell: one that is free and in an open window

enum { CELL_BITS = 64 };

#define ALL_CELLS (~(Cells)0)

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

// ---- Sets of any cells of the board

enum { CELL_WORDS = (MAX_CELLS + 63) / 64 };

typedef struct {
    uint64_t word[CELL_WORDS];
} CellSet;

static inline bool cell_set_is_empty(const CellSet *set) {
    uint64_t any = 0;
    for (int i = 0; i < CELL_WORDS; i++)
        any |= set->word[i];
    return !any;
}

static inline int words_for(int bits) {
    return (bits + 63) / 64;
}

static inline bool bits_have(const uint64_t *words, int index) {
    return words[(unsigned)index / 64] >> (unsigned)index % 64 & 1;
}

static inline void bits_add(uint64_t *words, int index) {
    words[(unsigned)index / 64] |= UINT64_C(1) << (unsigned)index % 64;
}

static inline void bits_remove(uint64_t *words, int index) {
    words[(unsigned)index / 64] &= ~(UINT64_C(1) << (unsigned)index % 64);
}

// Lists the members in ascending order and returns their number.
static inline int bits_list(const uint64_t *words, int word_count, int16_t members[]) {
    int count = 0;
    for (int i = 0; i < word_count; i++)
        for (uint64_t left = words[i]; left; left &= left - 1)
            members[count++] = (int16_t)(64 * i + __builtin_ctzll(left));
    return count;
}

// ---- Symmetries: the mirrorings and turns of a board

enum { MAX_SYMMETRIES = 7 }; // of a square, less the identity

typedef unsigned Symmetry;

typedef struct {
    int count;
    Symmetry each[MAX_SYMMETRIES];
} Symmetries;

// Those that leave the position as it is, less the identity. Moves that are each other's images
// under them have the same value.
Symmetries symmetries_of(const Board *board);

int symmetry_image(Shape shape, Symmetry symmetry, int cell);

// The lowest cell among `cell` and its images.
int symmetries_lowest(const Symmetries *symmetries, Shape shape, int cell);

#endif
