// What the solver keeps in the table. Only finished results go in, and losing one costs no more
// than proving it again.
//
// A position is known by 95 bits: the table's key and 31 more beside the data. Even 10^12 look-ups
// among the 2^26 entries of a gigabyte take one position for another with a chance below 10^-8.
#ifndef TTT_PROOF_MEMO_H
#define TTT_PROOF_MEMO_H

#include "base/random.h"
#include "base/table.h"

enum { MEMO_NOTE_BITS = 25 };

typedef struct {
    uint64_t key, check;
} Signature;

// Each kind of fact is mixed in with its own tag, so that the searches can share one table.
typedef enum {
    FACT_ATTACK_LINE,
    FACT_DEFENCE_LINE,
    FACT_MARK,
    FACT_THREAT_SEARCH,
    FACT_EXHAUSTIVE_SEARCH,
} Fact;

// Facts may be added in any order.
static inline Signature signature_with(Signature signature, Fact kind, uint64_t value) {
    uint64_t tag = 0x9E3779B97F4A7C15U * (kind + 1U);
    uint64_t key = scramble(scramble(value + tag) ^ tag);
    return (Signature){signature.key + key, signature.check + scramble(key + value)};
}

static inline Signature signature_without(Signature signature, Fact kind, uint64_t value) {
    Signature fact = signature_with((Signature){0}, kind, value);
    return (Signature){signature.key - fact.key, signature.check - fact.check};
}

static inline bool memo_find(const Table *table, Signature signature, unsigned *note) {
    uint64_t data;
    if (!table_find(table, signature.key, &data) ||
        data >> MEMO_NOTE_BITS != signature.check >> (64 - TABLE_DATA_BITS + MEMO_NOTE_BITS))
        return false;
    *note = data & ((1U << MEMO_NOTE_BITS) - 1);
    return true;
}

// `work` is the nodes that the result took, so that a full table keeps the dear ones.
static inline void memo_store(Table *table, Signature signature, unsigned note, uint64_t work) {
    uint64_t check = signature.check >> (64 - TABLE_DATA_BITS + MEMO_NOTE_BITS);
    unsigned worth = (unsigned)(64 - __builtin_clzll(work | 1));
    table_store(table, signature.key, check << MEMO_NOTE_BITS | note, worth);
}

#endif
