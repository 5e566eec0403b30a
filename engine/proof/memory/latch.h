// A lock for data that is held for a microsecond or so: too briefly to be worth sleeping on.
#ifndef TTT_PROOF_MEMORY_LATCH_H
#define TTT_PROOF_MEMORY_LATCH_H

#include <stdatomic.h>
#include <stdbool.h>

#include "base/thread.h"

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

#endif
