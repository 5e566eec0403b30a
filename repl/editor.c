#include "editor.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/select.h>

#include <readline/readline.h>

#include "signals.h"

// Waits for a key or a signal. Signals are held back until the wait, so that none is slept through.
static bool await_key(int fd) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    fd_set keys;
    FD_ZERO(&keys);
    FD_SET(fd, &keys);
    bool ready = !rl_pending_signal() && pselect(fd + 1, &keys, NULL, NULL, NULL, &before) > 0;
    sigprocmask(SIG_SETMASK, &before, NULL);
    return ready;
}

// Readline would carry on with the line after Ctrl-C. Told that the read has failed, in the way
// that rl_getc tells it, it returns from wherever it is, even a search or a list of completions.
static int read_key(FILE *stream) {
    do {
        rl_check_signals();
        if (signals_interrupted())
            return RL_ISSTATE(RL_STATE_READCMD) ? READERR : EOF;
        if (signals_take_resumed())
            rl_forced_update_display();
    } while (!await_key(fileno(stream)));
    return rl_getc(stream);
}

void editor_init(void) {
    rl_readline_name = "ttt";
    rl_getc_function = read_key;
    signals_catch_interrupts();
}

char *editor_read(const char *prompt) {
    for (;;) {
        signals_clear_interrupt();
        (void)signals_take_resumed();
        char *entry = readline(prompt);
        if (!signals_interrupted())
            return entry;
        free(entry);
        putchar('\n');
    }
}
