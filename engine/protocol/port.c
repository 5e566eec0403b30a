#include "protocol/port.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { NO_WAIT = 0, FOR_EVER = -1 };

// A pipe or socket reports the loss of its reader to poll() without being asked for any event.
static PortStatus poll_stdio(int timeout) {
    struct pollfd ends[] = {{.fd = STDIN_FILENO, .events = POLLIN}, {.fd = STDOUT_FILENO}};
    if (poll(ends, 2, timeout) <= 0)
        return PORT_QUIET;
    return ends[1].revents ? PORT_READER_GONE : PORT_READABLE;
}

static PortStatus stdio_status(void *context) {
    (void)context;
    return poll_stdio(NO_WAIT);
}

static ptrdiff_t stdio_read(void *context, char *bytes, size_t capacity) {
    (void)context;
    for (;;) {
        ssize_t count = read(STDIN_FILENO, bytes, capacity);
        if (count >= 0)
            return count;
        if (errno != EINTR && errno != EAGAIN)
            return PORT_END_OF_INPUT;
        if (poll_stdio(FOR_EVER) == PORT_READER_GONE)
            return PORT_ABANDONED;
    }
}

static bool stdio_write(void *context, const char *bytes, size_t length) {
    (void)context;
    while (length > 0) {
        ssize_t count = write(STDOUT_FILENO, bytes, length);
        if (count >= 0) {
            bytes += count;
            length -= (size_t)count;
        } else if (errno == EINTR || errno == EAGAIN) {
            poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, FOR_EVER);
        } else {
            if (errno != EPIPE) // a reader that has seen enough, such as head, is no news
                perror("ttt-engine: cannot write to standard output");
            return false;
        }
    }
    return true;
}

Port port_open_stdio(void) {
    signal(SIGPIPE, SIG_IGN);
    return (Port){.read = stdio_read, .write = stdio_write, .status = stdio_status};
}
