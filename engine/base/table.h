// The transposition table. It starts each search tiny and grows a bucket at a time (linear
// hashing), so clearing is instant, a small search touches few pages, and there is never a pause
// to rehash.
#ifndef TTT_BASE_TABLE_H
#define TTT_BASE_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TABLE_DATA_BITS = 56, TABLE_MAX_WORTH = 254 };

typedef struct Bucket Bucket;

// All zero is a table without memory.
typedef struct {
    Bucket *buckets;
    size_t capacity; // buckets allocated
    size_t size;     // buckets in use
    size_t mask;     // the smallest 2^n - 1 that is at least `size`
    size_t entries;
} Table;

// Gives the table this much memory, unless it has just that already. On failure it is unchanged.
bool table_reserve(Table *table, size_t megabytes);

void table_release(Table *table);

// Every search that uses the table begins with this.
void table_clear(Table *table);

bool table_find(const Table *table, uint64_t key, uint64_t *data);

// Stores TABLE_DATA_BITS of data. A full bucket drops its entry of least worth to make room.
void table_store(Table *table, uint64_t key, uint64_t data, unsigned worth);

#endif
