// What the solver keeps in the table. Only finished results go in, and losing one costs no more
// than proving it again.
//
// A position is known by 104 bits: the table's key and 40 more beside the data. Even 10^12 look-ups
// among the 2^26 entries of a gigabyte take one position for another with a chance below 10^-11.
// The entries that hold a long number have 88 bits, and come nowhere near that many look-ups.
#ifndef TTT_PROOF_MEMORY_MEMO_H
#define TTT_PROOF_MEMORY_MEMO_H

#include "base/random.h"
#include "proof/memory/table.h"

enum { MEMO_NOTE_BITS = 16, MEMO_NUMBER_BITS = 32 };

typedef struct {
    uint64_t key, check;
} Signature;

// Each kind of fact is mixed in with its own tag, so that the searches can share one table.
typedef enum {
    FACT_ATTACK_LINE,
    FACT_DEFENCE_LINE,
    FACT_MARK,
    FACT_FOURS,
    FACT_EXHAUSTIVE_SEARCH,
    FACT_TREE_NODE,
    FACT_TREE_AGE,
    FACT_KIN,
    FACT_WRITTEN,
} Fact;

// Facts may be added in any order.
static inline Signature signature_with(Signature signature, Fact kind, uint64_t value) {
    uint64_t tag = 0x9E3779B97F4A7C15U * (kind + 1U);
    uint64_t key = scramble(scramble(value + tag) ^ tag);
    return (Signature){signature.key + key, signature.check + scramble(key + value)};
}

static inline bool memo_find_bits(Table *table, Signature signature, int bits, uint32_t *value) {
    uint64_t data;
    if (!table_find(table, signature.key, &data) ||
        data >> bits != signature.check >> (64 - TABLE_DATA_BITS + bits))
        return false;
    *value = (uint32_t)(data & ((UINT64_C(1) << bits) - 1));
    return true;
}

// `work` is the nodes that the result took, so that a full table keeps the dear ones.
static inline void memo_store_bits(Table *table, Signature signature, int bits, uint32_t value,
                                   uint64_t work) {
    uint64_t check = signature.check >> (64 - TABLE_DATA_BITS + bits);
    unsigned worth = (unsigned)(64 - __builtin_clzll(work | 1));
    table_store(table, signature.key, check << bits | value, worth);
}

static inline bool memo_find(Table *table, Signature signature, uint32_t *note) {
    return memo_find_bits(table, signature, MEMO_NOTE_BITS, note);
}

static inline void memo_store(Table *table, Signature signature, uint32_t note, uint64_t work) {
    memo_store_bits(table, signature, MEMO_NOTE_BITS, note, work);
}

#endif
