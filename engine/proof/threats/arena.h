// Memory that is handed out in order, to any thread, and only ever freed as a whole.
#ifndef TTT_PROOF_THREATS_ARENA_H
#define TTT_PROOF_THREATS_ARENA_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

enum { ARENA_GRAIN = 8 };

typedef struct {
    char *bytes;
    size_t capacity;
    atomic_size_t used; // past the capacity once a request has failed
} Arena;

// NULL if there is no room.
static inline void *arena_take(Arena *arena, size_t size) {
    size = (size + ARENA_GRAIN - 1) / ARENA_GRAIN * ARENA_GRAIN;
    size_t offset = atomic_fetch_add_explicit(&arena->used, size, memory_order_relaxed);
    return offset + size <= arena->capacity ? arena->bytes + offset : NULL;
}

static inline bool arena_is_full(const Arena *arena) {
    return atomic_load_explicit(&arena->used, memory_order_relaxed) > arena->capacity;
}

#endif
