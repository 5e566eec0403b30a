// The solver's transposition table. It starts each search tiny and grows a bucket at a time (linear
// hashing), so clearing is instant, a small search touches few pages, and there is never a pause
// to rehash. Only finished results go in, so losing one costs no more than proving it again.
#ifndef TTT_PROOF_TABLE_H
#define TTT_PROOF_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/random.h"
#include "base/thread.h"

enum { TABLE_DATA_BITS = 56, TABLE_MAX_PRIORITY = 254 };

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
    bool is_shared; // between threads, which then take the lock
    SpinLock lock;
} Table;

// Gives the table this much memory, unless it has just that already. On failure it is unchanged.
bool table_reserve(Table *table, size_t megabytes);

void table_release(Table *table);

// Every search that uses the table begins with this.
void table_clear(Table *table);

// Just after clearing: gives up so many eighths of the memory, until the next clearing.
void *table_lend(Table *table, size_t eighths, size_t *bytes);

bool table_find(Table *table, uint64_t key, uint64_t *data);

// Stores TABLE_DATA_BITS of data. A full bucket drops its entry of least priority to make room.
void table_store(Table *table, uint64_t key, uint64_t data, unsigned priority);

// ---- Entries under signatures

// A position is known by 104 bits: the table's key and 40 more beside the data. Even 10^12 look-ups
// among the 2^26 entries of a gigabyte take one position for another with a chance below 10^-11.
// The entries that hold TABLE_NUMBER_BITS have 88 bits, and come nowhere near that many look-ups.
typedef struct {
    uint64_t key, check;
} Signature;

enum { TABLE_RESULT_BITS = 16, TABLE_NUMBER_BITS = 32 };

// Each kind of value is mixed in with its own tag, so that the searches can share one table.
typedef enum {
    KEY_ATTACKER_LINE,
    KEY_DEFENDER_LINE,
    KEY_MARK,
    KEY_FOURS,
    KEY_FULL_SEARCH,
    KEY_PN_NODE,
    KEY_GENERATION,
    KEY_LEMMA,
    KEY_STEP,
} KeyKind;

// Values may be added in any order.
static inline Signature signature_with(Signature signature, KeyKind kind, uint64_t value) {
    uint64_t tag = 0x9E3779B97F4A7C15U * (kind + 1U);
    uint64_t key = scramble(scramble(value + tag) ^ tag);
    return (Signature){signature.key + key, signature.check + scramble(key + value)};
}

static inline bool table_find_bits(Table *table, Signature signature, int bits, uint32_t *value) {
    uint64_t data;
    if (!table_find(table, signature.key, &data) ||
        data >> bits != signature.check >> (64 - TABLE_DATA_BITS + bits))
        return false;
    *value = (uint32_t)(data & ((UINT64_C(1) << bits) - 1));
    return true;
}

// `work` is the nodes that the result took, so that a full table keeps the costly ones.
static inline void table_store_bits(Table *table, Signature signature, int bits, uint32_t value,
                                    uint64_t work) {
    uint64_t check = signature.check >> (64 - TABLE_DATA_BITS + bits);
    unsigned priority = (unsigned)(64 - __builtin_clzll(work | 1));
    table_store(table, signature.key, check << bits | value, priority);
}

static inline bool table_find_result(Table *table, Signature signature, uint32_t *result) {
    return table_find_bits(table, signature, TABLE_RESULT_BITS, result);
}

static inline void table_store_result(Table *table, Signature signature, uint32_t result,
                                      uint64_t work) {
    table_store_bits(table, signature, TABLE_RESULT_BITS, result, work);
}

#endif
