#include "protocol/port.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

enum { NO_WAIT = 0, FOR_EVER = -1, TICK_US = 100000, IDLE_MS = 250 };

static bool input_arrives(int timeout) {
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, timeout) > 0;
}

// macOS reports a hang-up only to a poll() that asks for an event, so this cannot wait for one.
static bool reader_is_gone(void) {
    struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};
    return poll(&output, 1, NO_WAIT) > 0 && (output.revents & (POLLERR | POLLHUP)) != 0;
}

static void on_tick(int number) {
    (void)number;
}

static void set_ticks(suseconds_t microseconds) {
    struct timeval period = {.tv_usec = microseconds};
    setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL);
}

static PortStatus stdio_status(void *context) {
    (void)context;
    if (reader_is_gone())
        return PORT_READER_GONE;
    return input_arrives(NO_WAIT) ? PORT_READABLE : PORT_QUIET;
}

// read() would not notice the output's reader leaving, and a poll() before each one would slow a
// lively exchange. So a tick interrupts a read that lasts, and only then does poll() take over.
static ptrdiff_t stdio_read(void *context, char *bytes, size_t capacity) {
    (void)context;
    for (;;) {
        ssize_t count = read(STDIN_FILENO, bytes, capacity);
        if (count >= 0)
            return count;
        if (errno != EINTR && errno != EAGAIN)
            return PORT_END_OF_INPUT;
        set_ticks(0);
        while (!input_arrives(IDLE_MS))
            if (reader_is_gone())
                return PORT_ABANDONED;
        set_ticks(TICK_US);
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
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_tick}, NULL);
    set_ticks(TICK_US);
    return (Port){.read = stdio_read, .write = stdio_write, .status = stdio_status};
}
