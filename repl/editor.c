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

// Readline would carry on with the line after Ctrl-C. A failed read takes it out of whatever it is
// in the middle of, such as a search or a list of completions, and then rl_done ends it.
static int key_to_abandon_line(void) {
    if (!RL_ISSTATE(RL_STATE_READCMD))
        return EOF;
    rl_done = 1;
    return '\0'; // only sets the mark
}

static int read_key(FILE *stream) {
    do {
        rl_check_signals();
        if (signals_interrupted())
            return key_to_abandon_line();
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
