#ifndef TTT_PROOF_TABLE_H
#define TTT_PROOF_TABLE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/random.h"
#include "base/thread.h"

// A lock for data that is held for a microsecond or so: too briefly to be worth sleeping on.

typedef atomic_bool Latch; // all zero is open

static inline void latch_close(Latch *latch) {
    enum { SPINS_BEFORE_YIELDING = 2000 };
    while (atomic_exchange_explicit(latch, true, memory_order_acquire))
        for (int spins = 0; atomic_load_explicit(latch, memory_order_relaxed); spins++)
            if (spins > SPINS_BEFORE_YIELDING)
                thread_yield();
}

static inline void latch_open(Latch *latch) {
    atomic_store_explicit(latch, false, memory_order_release);
}

// The table of proofs. It starts each search tiny and grows a bucket at a time (linear
// hashing), so clearing is instant, a small search touches few pages, and there is never a pause
// to rehash.

enum { TABLE_DATA_BITS = 56, TABLE_MAX_WORTH = 254 };

typedef struct Bucket Bucket;

// All zero is a table without memory.
typedef struct {
    void *memory;
    Bucket *buckets; // in it, on cache lines
    size_t capacity; // buckets allocated
    size_t limit;    // buckets that it may grow to
    size_t size;     // buckets in use
    size_t mask;     // the smallest 2^n - 1 that is at least `size`
    size_t entries;
    bool is_shared; // between threads, which then take turns with it
    Latch latch;
} Table;

// Gives the table this much memory, unless it has just that already. On failure it is unchanged.
bool table_reserve(Table *table, size_t megabytes);

void table_release(Table *table);

// Every search that uses the table begins with this.
void table_clear(Table *table);

// Just after clearing: gives up so many eighths of the memory, until the next clearing.
void *table_lend(Table *table, size_t eighths, size_t *bytes);

bool table_find(Table *table, uint64_t key, uint64_t *data);

// Stores TABLE_DATA_BITS of data. A full bucket drops its entry of least worth to make room.
void table_store(Table *table, uint64_t key, uint64_t data, unsigned worth);

// What the solver keeps in the table. Only finished results go in, and losing one costs no more
// than proving it again.
//
// A position is known by 104 bits: the table's key and 40 more beside the data. Even 10^12 look-ups
// among the 2^26 entries of a gigabyte take one position for another with a chance below 10^-11.
// The entries that hold a long number have 88 bits, and come nowhere near that many look-ups.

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
