// The threads that searches use. A build with TTT_NO_THREADS, as for WebAssembly, starts none.
#ifndef TTT_BASE_THREAD_H
#define TTT_BASE_THREAD_H

#include <stdatomic.h>
#include <stdbool.h>

#ifndef TTT_NO_THREADS

#include <pthread.h>
#include <sched.h>
#include <time.h>

enum { MAX_THREADS = 64 };

typedef pthread_t Thread;

// Returns false if the system will not start one.
static inline bool thread_start(Thread *thread, void *(*run)(void *), void *context) {
    enum { STACK_BYTES = 8 << 20 }; // as the first thread has; some systems give others far less
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool has_started = pthread_create(thread, &attributes, run, context) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

static inline void thread_join(Thread thread) {
    pthread_join(thread, NULL);
}

static inline void thread_yield(void) {
    sched_yield();
}

// For a wait that may be long, in which yielding would keep a core busy.
static inline void thread_nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
}

#else

enum { MAX_THREADS = 1 };

typedef int Thread;

#define thread_start(thread, run, context) ((void)(thread), (void)(run), (void)(context), false)
#define thread_join(thread) ((void)(thread))
#define thread_yield() ((void)0)
#define thread_nap() ((void)0)

#endif

// A lock for data that is held for a microsecond or so: too briefly to be worth sleeping on. All
// zero is unlocked.
typedef atomic_bool SpinLock;

static inline void spin_lock(SpinLock *lock) {
    enum { SPINS_BEFORE_YIELDING = 2000 };
    while (atomic_exchange_explicit(lock, true, memory_order_acquire))
        for (int spins = 0; atomic_load_explicit(lock, memory_order_relaxed); spins++)
            if (spins > SPINS_BEFORE_YIELDING)
                thread_yield();
}

static inline void spin_unlock(SpinLock *lock) {
    atomic_store_explicit(lock, false, memory_order_release);
}

#endif
