// The standard port on a pretend macOS. Its poll() watches a descriptor only for the events that
// were asked for, even for a hang-up, and calls some devices invalid.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include <fcntl.h>
#include <unistd.h>

// glibc declares that poll() does not read its array, so its declaration is set aside.
#define poll poll_of_libc
#include <poll.h>
#undef poll
int poll(struct pollfd *ends, nfds_t count, int timeout);

#include "shell/port.h"

static struct {
    short output;         // what a poll for POLLOUT reports
    int waits_until_gone; // the reader leaves during that wait for input
    Port port;
} macos;

int poll(struct pollfd *ends, nfds_t count, int timeout) {
    int ready = 0;
    for (nfds_t i = 0; i < count; i++) {
        ends[i].revents = 0;
        if (ends[i].fd == STDOUT_FILENO && ends[i].events & POLLOUT)
            ends[i].revents = macos.output;
        ready += ends[i].revents != 0;
    }
    if (ready == 0 && timeout != 0) {
        assert_true(timeout > 0 && macos.waits_until_gone > 0); // or it would wait for ever
        if (--macos.waits_until_gone == 0)
            macos.output = POLLHUP;
    }
    return ready;
}

// The input is a pipe that stays open and empty.
static int open_port(void **state) {
    (void)state;
    int ends[2];
    if (pipe(ends) != 0 || dup2(ends[0], STDIN_FILENO) < 0)
        return -1;
    macos.port = port_open_stdio();
    return fcntl(STDIN_FILENO, F_SETFL, O_NONBLOCK);
}

static PortStatus status_with_output(short output) {
    macos.output = output;
    return macos.port.status(macos.port.context);
}

static void a_search_learns_that_the_reader_has_gone(void **state) {
    (void)state;
    assert_int_equal(status_with_output(POLLOUT), PORT_QUIET);
    assert_int_equal(status_with_output(0), PORT_QUIET);
    assert_int_equal(status_with_output(POLLHUP), PORT_READER_GONE);
}

static void a_device_that_cannot_be_polled_has_not_gone(void **state) {
    (void)state;
    assert_int_equal(status_with_output(POLLNVAL), PORT_QUIET);
}

static void a_wait_for_input_ends_when_the_reader_goes(void **state) {
    (void)state;
    char byte = 0;
    macos.output = POLLOUT;
    macos.waits_until_gone = 3;
    assert_int_equal(macos.port.read(macos.port.context, &byte, 1), PORT_ABANDONED);
    assert_int_equal(macos.waits_until_gone, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_learns_that_the_reader_has_gone),
        cmocka_unit_test(a_device_that_cannot_be_polled_has_not_gone),
        cmocka_unit_test(a_wait_for_input_ends_when_the_reader_goes),
    };
    return cmocka_run_group_tests(tests, open_port, NULL);
}
