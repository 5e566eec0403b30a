#include "base/table.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { SLOTS = 4, FIRST_SIZE = 64, ENTRIES_PER_BUCKET = 1 };

#define DATA_MASK ((UINT64_C(1) << TABLE_DATA_BITS) - 1)

typedef struct {
    uint64_t key;
    uint64_t content; // worth + 1 above the data, so 0 is a free slot
} Slot;

struct Bucket {
    Slot slots[SLOTS]; // one cache line
};

static size_t buckets_in(size_t megabytes) {
    return megabytes * (((size_t)1 << 20) / sizeof(Bucket));
}

// A bucket that does not exist yet still shares the one that it will be split from.
static Bucket *bucket_of(const Table *table, uint64_t key) {
    size_t index = key & table->mask;
    return &table->buckets[index < table->size ? index : index & table->mask >> 1];
}

static void grow(Table *table) {
    size_t added = table->size++;
    Bucket *old = &table->buckets[added & table->mask >> 1];
    Bucket *young = &table->buckets[added];
    for (int i = 0; i < SLOTS; i++) {
        young->slots[i] = (Slot){0};
        if ((old->slots[i].key & table->mask) == added) {
            young->slots[i] = old->slots[i];
            old->slots[i] = (Slot){0};
        }
    }
    table->mask |= table->size;
}

bool table_reserve(Table *table, size_t megabytes) {
    if (megabytes > SIZE_MAX >> 20)
        return false;
    size_t capacity = buckets_in(megabytes);
    if (capacity == table->capacity)
        return true;
    Bucket *buckets = aligned_alloc(sizeof(Bucket), capacity * sizeof(Bucket));
    if (!buckets)
        return false;
    free(table->buckets);
    *table = (Table){.buckets = buckets, .capacity = capacity};
    return true;
}

void table_release(Table *table) {
    free(table->buckets);
    *table = (Table){0};
}

void table_clear(Table *table) {
    assert(table->capacity >= FIRST_SIZE);
    memset(table->buckets, 0, FIRST_SIZE * sizeof(Bucket));
    table->size = FIRST_SIZE;
    table->mask = 2 * FIRST_SIZE - 1;
    table->entries = 0;
}

bool table_find(const Table *table, uint64_t key, uint64_t *data) {
    const Slot *slots = bucket_of(table, key)->slots;
    for (int i = 0; i < SLOTS; i++) {
        if (slots[i].key == key && slots[i].content) {
            *data = slots[i].content & DATA_MASK;
            return true;
        }
    }
    return false;
}

void table_store(Table *table, uint64_t key, uint64_t data, unsigned worth) {
    assert(data <= DATA_MASK && worth <= TABLE_MAX_WORTH);
    Slot *slots = bucket_of(table, key)->slots;
    Slot *target = slots;
    for (int i = 0; i < SLOTS; i++) {
        if (slots[i].key == key) {
            target = &slots[i];
            break;
        }
        if (slots[i].content < target->content)
            target = &slots[i];
    }
    table->entries += !target->content;
    *target = (Slot){key, (uint64_t)(worth + 1) << TABLE_DATA_BITS | data};
    if (table->entries > ENTRIES_PER_BUCKET * table->size && table->size < table->capacity)
        grow(table);
}
