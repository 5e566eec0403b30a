#include "io/signals.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t engine_group, interrupted, resumed;

static void handle(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

static void end_with_engine(int number) {
    if (engine_group > 0)
        kill(-engine_group, SIGKILL);
    handle(number, SIG_DFL);
    (void)raise(number);
}

static void note_interrupt(int number) {
    (void)number;
    interrupted = 1;
}

static void note_resume(int number) {
    (void)number;
    resumed = 1;
}

void signals_init(void) {
    static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        struct sigaction inherited;
        sigaction(endings[i], NULL, &inherited);
        if (inherited.sa_handler != SIG_IGN) // as under nohup
            handle(endings[i], end_with_engine);
    }
    handle(SIGPIPE, SIG_IGN);
    handle(SIGXFSZ, SIG_IGN);
    handle(SIGCONT, note_resume);
}

void signals_set_engine(pid_t group) {
    engine_group = group;
}

void signals_catch_interrupts(void) {
    handle(SIGINT, note_interrupt);
}

bool signals_interrupted(void) {
    return interrupted;
}

void signals_clear_interrupt(void) {
    interrupted = 0;
}

bool signals_take_resumed(void) {
    bool was_resumed = resumed;
    resumed = 0;
    return was_resumed;
}
