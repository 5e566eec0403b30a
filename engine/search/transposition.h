// The transposition table for play. Threads share it without locks, and it can live from move to
// move. It is lossy, and now and then wrong, so no proof rests on it.
#ifndef TTT_SEARCH_TRANSPOSITION_H
#define TTT_SEARCH_TRANSPOSITION_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// What a stored score is of the true one. BOUND_EXACT has the bits of both the others.
typedef enum { BOUND_NONE, BOUND_LOWER, BOUND_UPPER, BOUND_EXACT } Bound;

typedef struct {
    int score; // a signed 16-bit number
    int depth; // 0 to 2047
    int move;  // 0 to 1023
    Bound bound;
} Transposition;

typedef struct Cluster Cluster;

// All zero is a table without memory.
typedef struct {
    void *memory;
    Cluster *clusters;
    size_t capacity, size; // clusters allocated, and in use
    unsigned epoch;        // entries of any other are as good as gone
    unsigned age;          // counts searches, so that old entries give way
    _Atomic uint64_t *evaluations;
    size_t evaluation_count; // a power of two
} TranspositionTable;

// Gives the table this much memory, unless it has just that already. On failure it has none.
bool transpositions_reserve(TranspositionTable *table, size_t bytes);

void transpositions_release(TranspositionTable *table);

// Begins a search of about so many nodes, on an empty table that is no larger than they need.
void transpositions_clear(TranspositionTable *table, uint64_t nodes);

// Begins a search on the whole table, with the entries of the last one if that had the whole too.
void transpositions_keep(TranspositionTable *table);

// Starts to bring a key's entries from memory, for a probe that is to come.
void transpositions_prefetch(const TranspositionTable *table, uint64_t key);

bool transpositions_probe(const TranspositionTable *table, uint64_t key, Transposition *entry);

void transpositions_store(TranspositionTable *table, uint64_t key, Transposition entry);

// A small part of the table is a cache of static evaluations, which are signed 16-bit numbers. They
// depend on the position alone, so they outlive transpositions_clear and change no search.
bool evaluations_probe(const TranspositionTable *table, uint64_t key, int *evaluation);

void evaluations_store(TranspositionTable *table, uint64_t key, int evaluation);

void evaluations_prefetch(const TranspositionTable *table, uint64_t key);

#endif
