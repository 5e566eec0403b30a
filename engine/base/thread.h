// Starts a thread for a search.
#ifndef TTT_BASE_THREAD_H
#define TTT_BASE_THREAD_H

#include <pthread.h>
#include <stdbool.h>

// Returns false if the system will not start one.
static inline bool thread_start(pthread_t *thread, void *(*run)(void *), void *context) {
    enum { STACK_BYTES = 8 << 20 }; // as the first thread has; some systems give others far less
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool has_started = pthread_create(thread, &attributes, run, context) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

#endif
