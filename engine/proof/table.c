#include "proof/table.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { SLOTS = 4, FIRST_SIZE = 64, ENTRIES_PER_BUCKET = 1 };

#define DATA_MASK ((UINT64_C(1) << TABLE_DATA_BITS) - 1)

typedef struct {
    uint64_t key;
    uint64_t content; // priority + 1 above the data, so 0 is a free slot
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
    void *memory = malloc((capacity + 1) * sizeof(Bucket)); // not every system has aligned_alloc
    if (!memory)
        return false;
    free(table->memory);
    *table = (Table){memory, (Bucket *)((char *)memory + -(uintptr_t)memory % sizeof(Bucket)),
                     .capacity = capacity};
    return true;
}

void table_release(Table *table) {
    free(table->memory);
    *table = (Table){0};
}

void table_clear(Table *table) {
    assert(table->capacity >= FIRST_SIZE);
    memset(table->buckets, 0, FIRST_SIZE * sizeof(Bucket));
    table->limit = table->capacity;
    table->size = FIRST_SIZE;
    table->mask = 2 * FIRST_SIZE - 1;
    table->entries = 0;
}

void *table_lend(Table *table, size_t eighths, size_t *bytes) {
    table->limit = table->capacity / 8 * (8 - eighths);
    assert(table->size <= table->limit);
    *bytes = (table->capacity - table->limit) * sizeof(Bucket);
    return table->buckets + table->limit;
}

static bool find(const Table *table, uint64_t key, uint64_t *data) {
    const Slot *slots = bucket_of(table, key)->slots;
    for (int i = 0; i < SLOTS; i++) {
        if (slots[i].key == key && slots[i].content) {
            *data = slots[i].content & DATA_MASK;
            return true;
        }
    }
    return false;
}

static void store(Table *table, uint64_t key, uint64_t data, unsigned priority) {
    assert(data <= DATA_MASK && priority <= TABLE_MAX_PRIORITY);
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
    *target = (Slot){key, (uint64_t)(priority + 1) << TABLE_DATA_BITS | data};
    if (table->entries > ENTRIES_PER_BUCKET * table->size && table->size < table->limit)
        grow(table);
}

bool table_find(Table *table, uint64_t key, uint64_t *data) {
    if (!table->is_shared)
        return find(table, key, data);
    spin_lock(&table->lock);
    bool found = find(table, key, data);
    spin_unlock(&table->lock);
    return found;
}

void table_store(Table *table, uint64_t key, uint64_t data, unsigned priority) {
    if (table->is_shared)
        spin_lock(&table->lock);
    store(table, key, data, priority);
    if (table->is_shared)
        spin_unlock(&table->lock);
}
