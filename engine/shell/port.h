// Where a session's bytes come from and go to: standard input and output, or a test's memory.
#ifndef TTT_SHELL_PORT_H
#define TTT_SHELL_PORT_H

#include <stdbool.h>
#include <stddef.h>

typedef enum { PORT_QUIET, PORT_READABLE, PORT_READER_GONE } PortStatus;

enum { PORT_END_OF_INPUT = 0, PORT_ABANDONED = -1 };

typedef struct {
    // Waits for input. Returns the number of bytes, PORT_END_OF_INPUT, or PORT_ABANDONED if the
    // output's reader left meanwhile.
    ptrdiff_t (*read)(void *context, char *bytes, size_t capacity);
    // Waits until all is written. Returns false if it cannot be.
    bool (*write)(void *context, const char *bytes, size_t length);
    // Never waits.
    PortStatus (*status)(void *context);
    void *context;
} Port;

// Takes over SIGPIPE, so that a closed output does not kill the process, and SIGALRM. On Windows it
// starts a thread instead.
Port port_open_stdio(void);

#endif
