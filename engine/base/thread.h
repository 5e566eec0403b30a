// The threads that searches use. A build with TTT_NO_THREADS, as for WebAssembly, starts none.
#ifndef TTT_BASE_THREAD_H
#define TTT_BASE_THREAD_H

#include <stdbool.h>

#ifndef TTT_NO_THREADS

#include <pthread.h>
#include <sched.h>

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

#else

enum { MAX_THREADS = 1 };

typedef int Thread;

#define thread_start(thread, run, context) ((void)(thread), (void)(run), (void)(context), false)
#define thread_join(thread) ((void)(thread))
#define thread_yield() ((void)0)

#endif

#endif
