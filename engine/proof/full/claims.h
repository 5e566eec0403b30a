// Which positions other threads are searching, so that a thread can turn to another move first
// (as in Weill's ABDADA). Claims only steer, so a lost or stale one does no harm.
#ifndef TTT_PROOF_FULL_CLAIMS_H
#define TTT_PROOF_FULL_CLAIMS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { CLAIM_SLOTS = 1024 };

typedef struct {
    _Atomic uint64_t slot[CLAIM_SLOTS];
} Claims;

static inline bool claims_have(const Claims *claims, uint64_t key) {
    return atomic_load_explicit(&claims->slot[key % CLAIM_SLOTS], memory_order_relaxed) == key;
}

static inline void claims_set(Claims *claims, uint64_t key, bool is_claimed) {
    atomic_store_explicit(&claims->slot[key % CLAIM_SLOTS], is_claimed ? key : 0,
                          memory_order_relaxed);
}

#endif
