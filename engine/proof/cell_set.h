// A set of cells, on a board of any size.
#ifndef TTT_PROOF_CELL_SET_H
#define TTT_PROOF_CELL_SET_H

#include "proof/full/lines.h"
#include "rules/board.h"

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

#endif
