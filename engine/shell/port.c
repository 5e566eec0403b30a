// Standard input and output, on POSIX systems and on Windows. All else that the engine needs,
// threads and clocks included, mingw-w64 provides under its POSIX name.
#include "shell/port.h"

#include <stdio.h>

#define CANNOT_WRITE "ttt-engine: cannot write to standard output"

enum { IDLE_MS = 250 }; // between looks at the output, while no input comes

#ifndef _WIN32

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

enum { NO_WAIT = 0, FOR_EVER = -1, TICK_US = 100000 };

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
                perror(CANNOT_WRITE);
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

#else

#include <stdlib.h>
#include <string.h>
#include <windows.h>
#include <winternl.h>

// No one call tells whether a pipe, a file or a console has input, so a thread does the reading.
// The system's own calls pass the bytes as they are, where the C library would change line ends.
typedef struct {
    HANDLE wanted, arrived; // events, which pass the rest to that thread and back
    bool is_pending;        // the thread has it; only the engine's side looks at this
    bool ended;
    DWORD start, end; // of the bytes not yet taken
    char bytes[1 << 16];
} Inbox;

static DWORD WINAPI fill_inbox(void *context) {
    Inbox *inbox = context;
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    for (bool ended = false; !ended; SetEvent(inbox->arrived)) {
        WaitForSingleObject(inbox->wanted, INFINITE);
        inbox->start = inbox->end = 0;
        ended = !ReadFile(input, inbox->bytes, sizeof inbox->bytes, &inbox->end, NULL) ||
                inbox->end == 0;
        inbox->ended = ended;
    }
    return 0;
}

// Whether there are bytes to take, or the input has ended.
static bool input_arrives(Inbox *inbox, DWORD timeout) {
    while (inbox->is_pending || (inbox->start == inbox->end && !inbox->ended)) {
        if (!inbox->is_pending)
            SetEvent(inbox->wanted);
        inbox->is_pending = WaitForSingleObject(inbox->arrived, timeout) != WAIT_OBJECT_0;
        if (inbox->is_pending)
            return false;
    }
    return true;
}

static bool reader_is_gone(void) {
    enum { PIPE_CLOSING = 4 };
    IO_STATUS_BLOCK status;
    FILE_PIPE_LOCAL_INFORMATION pipe;
    return NtQueryInformationFile(GetStdHandle(STD_OUTPUT_HANDLE), &status, &pipe, sizeof pipe,
                                  FilePipeLocalInformation) == 0 &&
           pipe.NamedPipeState == PIPE_CLOSING;
}

static PortStatus stdio_status(void *context) {
    if (reader_is_gone())
        return PORT_READER_GONE;
    return input_arrives(context, 0) ? PORT_READABLE : PORT_QUIET;
}

static ptrdiff_t stdio_read(void *context, char *bytes, size_t capacity) {
    Inbox *inbox = context;
    while (!input_arrives(inbox, IDLE_MS))
        if (reader_is_gone())
            return PORT_ABANDONED;
    size_t count = min(capacity, inbox->end - inbox->start);
    memcpy(bytes, inbox->bytes + inbox->start, count);
    inbox->start += (DWORD)count;
    return (ptrdiff_t)count;
}

static bool stdio_write(void *context, const char *bytes, size_t length) {
    (void)context;
    for (DWORD count = 0; length > 0; bytes += count, length -= count) {
        if (!WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), bytes, (DWORD)length, &count, NULL)) {
            DWORD error = GetLastError();
            if (error != ERROR_NO_DATA && error != ERROR_BROKEN_PIPE)
                fprintf(stderr, CANNOT_WRITE ": Windows error %lu\n", error);
            return false;
        }
    }
    return true;
}

Port port_open_stdio(void) {
    static Inbox inbox;
    inbox.wanted = CreateEvent(NULL, FALSE, FALSE, NULL);
    inbox.arrived = CreateEvent(NULL, FALSE, FALSE, NULL);
    if (!inbox.wanted || !inbox.arrived || !CreateThread(NULL, 0, fill_inbox, &inbox, 0, NULL)) {
        fputs("ttt-engine: cannot start the thread that reads standard input\n", stderr);
        exit(EXIT_FAILURE);
    }
    return (Port){stdio_read, stdio_write, stdio_status, &inbox};
}

#endif
