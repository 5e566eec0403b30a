#include "search/transposition.h"

#include <stdlib.h>
#include <string.h>

enum { SLOTS = 4, LEAST_CLUSTERS = 64, NODES_PER_CLUSTER = 8, DEPTH_PER_AGE = 64 };

// The evaluations get one part in so many of the memory, but stay few enough for the CPU's caches.
enum { EVALUATION_PARTS = 8, MOST_EVALUATIONS = 1 << 17 };

// A slot's data:  | epoch 17 | age 8 | bound 2 | move 10 | depth 11 | score 16 |
enum { DEPTH_SHIFT = 16, MOVE_SHIFT = 27, BOUND_SHIFT = 37, AGE_SHIFT = 39, EPOCH_SHIFT = 47 };
enum { DEPTH_MASK = 2047, MOVE_MASK = 1023, AGE_MASK = 255, EPOCHS = 1 << (64 - EPOCH_SHIFT) };

// The check is the key XOR the data, so halves written by two threads match no key.
struct Cluster {
    struct {
        _Atomic uint64_t check, data;
    } slots[SLOTS]; // one cache line
};

static uint64_t load(const _Atomic uint64_t *word) {
    return atomic_load_explicit(word, memory_order_relaxed);
}

static Cluster *cluster_of(const TranspositionTable *table, uint64_t key) {
    return &table->clusters[(key >> 32) * table->size >> 32];
}

bool transpositions_reserve(TranspositionTable *table, size_t bytes) {
    size_t evaluations = MOST_EVALUATIONS;
    while (evaluations > 1 && evaluations * sizeof(uint64_t) > bytes / EVALUATION_PARTS)
        evaluations /= 2;
    size_t capacity = (bytes - evaluations * sizeof(uint64_t)) / sizeof(Cluster);
    if (capacity == table->capacity && evaluations == table->evaluation_count)
        return true;
    transpositions_release(table);
    // Unlike aligned_alloc and memset, calloc leaves the pages untouched until they are needed.
    void *memory = calloc(bytes + sizeof(Cluster), 1);
    if (!memory)
        return false;
    table->memory = memory;
    table->clusters = (Cluster *)((char *)memory + -(uintptr_t)memory % sizeof(Cluster));
    table->capacity = capacity;
    table->evaluations = (_Atomic uint64_t *)(table->clusters + capacity);
    table->evaluation_count = evaluations;
    return true;
}

void transpositions_release(TranspositionTable *table) {
    free(table->memory);
    *table = (TranspositionTable){0};
}

void transpositions_clear(TranspositionTable *table, uint64_t nodes) {
    if (++table->epoch == EPOCHS) {
        memset(table->clusters, 0, table->capacity * sizeof(Cluster));
        table->epoch = 1;
    }
    uint64_t wanted = LEAST_CLUSTERS + nodes / NODES_PER_CLUSTER;
    table->size = wanted < table->capacity ? (size_t)wanted : table->capacity;
}

void transpositions_keep(TranspositionTable *table) {
    if (table->size != table->capacity)
        transpositions_clear(table, UINT64_MAX);
    table->age = (table->age + 1) & AGE_MASK;
}

void transpositions_prefetch(const TranspositionTable *table, uint64_t key) {
    __builtin_prefetch(cluster_of(table, key));
}

bool transpositions_probe(const TranspositionTable *table, uint64_t key, Transposition *entry) {
    const Cluster *cluster = cluster_of(table, key);
    for (int i = 0; i < SLOTS; i++) {
        uint64_t data = load(&cluster->slots[i].data);
        if ((load(&cluster->slots[i].check) ^ data) == key && data >> EPOCH_SHIFT == table->epoch) {
            *entry = (Transposition){
                .score = (int)(data & UINT16_MAX) + INT16_MIN,
                .depth = (int)(data >> DEPTH_SHIFT & DEPTH_MASK),
                .move = (int)(data >> MOVE_SHIFT & MOVE_MASK),
                .bound = (Bound)(data >> BOUND_SHIFT & BOUND_EXACT),
            };
            return true;
        }
    }
    return false;
}

// The entry with the least is replaced: an unused one, or else a shallow or old one.
static int keep_priority(const TranspositionTable *table, uint64_t data) {
    if (data >> EPOCH_SHIFT != table->epoch)
        return INT32_MIN;
    int searches_ago = (int)((table->age - (data >> AGE_SHIFT)) & AGE_MASK);
    return (int)(data >> DEPTH_SHIFT & DEPTH_MASK) - DEPTH_PER_AGE * searches_ago;
}

void transpositions_store(TranspositionTable *table, uint64_t key, Transposition entry) {
    Cluster *cluster = cluster_of(table, key);
    int target = 0;
    int least = INT32_MAX;
    for (int i = 0; i < SLOTS && least > INT32_MIN; i++) {
        uint64_t data = load(&cluster->slots[i].data);
        bool is_same = (load(&cluster->slots[i].check) ^ data) == key;
        int priority = is_same ? INT32_MIN : keep_priority(table, data);
        if (priority < least) {
            least = priority;
            target = i;
        }
    }
    uint64_t data = (uint64_t)(entry.score - INT16_MIN) | (uint64_t)entry.depth << DEPTH_SHIFT |
                    (uint64_t)entry.move << MOVE_SHIFT | (uint64_t)entry.bound << BOUND_SHIFT |
                    (uint64_t)table->age << AGE_SHIFT | (uint64_t)table->epoch << EPOCH_SHIFT;
    atomic_store_explicit(&cluster->slots[target].check, key ^ data, memory_order_relaxed);
    atomic_store_explicit(&cluster->slots[target].data, data, memory_order_relaxed);
}

// Each is one word, so threads cannot tear it: the key XOR the evaluation, made unsigned.
static _Atomic uint64_t *evaluation_of(const TranspositionTable *table, uint64_t key) {
    return &table->evaluations[key & (table->evaluation_count - 1)];
}

void evaluations_prefetch(const TranspositionTable *table, uint64_t key) {
    __builtin_prefetch((const void *)evaluation_of(table, key));
}

bool evaluations_probe(const TranspositionTable *table, uint64_t key, int *evaluation) {
    uint64_t data = load(evaluation_of(table, key)) ^ key;
    *evaluation = (int)(data & UINT16_MAX) + INT16_MIN;
    return data <= UINT16_MAX;
}

void evaluations_store(TranspositionTable *table, uint64_t key, int evaluation) {
    atomic_store_explicit(evaluation_of(table, key), key ^ (uint64_t)(evaluation - INT16_MIN),
                          memory_order_relaxed);
}
