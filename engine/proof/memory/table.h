// The table of proofs. It starts each search tiny and grows a bucket at a time (linear
// hashing), so clearing is instant, a small search touches few pages, and there is never a pause
// to rehash.
#ifndef TTT_PROOF_MEMORY_TABLE_H
#define TTT_PROOF_MEMORY_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "proof/memory/latch.h"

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

#endif
