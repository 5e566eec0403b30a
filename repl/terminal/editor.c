#include "terminal/editor.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>

#include <readline/readline.h>

#include "io/signals.h"

static const char PASTE_START[] = "\033[200~", PASTE_END[] = "\033[201~";
static bool in_paste; // readline's callbacks take no context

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

// Readline does not tell when it is reading a paste, so the keys are watched for its brackets.
static int watch_for_paste(int key) {
    static char recent[sizeof PASTE_START];
    memmove(recent, recent + 1, sizeof recent - 2);
    recent[sizeof recent - 2] = (char)key;
    in_paste = strcmp(recent, PASTE_START) == 0 || (in_paste && strcmp(recent, PASTE_END) != 0);
    return key;
}

static int end_paste(void) {
    in_paste = false;
    for (const char *key = PASTE_END + 1; *key; key++)
        rl_stuff_char(*key);
    return PASTE_END[0];
}

// Readline would carry on with the line after Ctrl-C. It is fed keys that take it out of whatever
// it is in the middle of, and then rl_done ends the line. A failed read would do too, but from a
// paste, a list of completions, a search or a count it skips readline's clean-up.
static int key_to_abandon_line(void) {
    if (in_paste)
        return end_paste();
    if (RL_ISSTATE(RL_STATE_COMPLETING))
        return 'n'; // to "Display all?" and to "--More--"
    if (!RL_ISSTATE(RL_STATE_READCMD | RL_STATE_ISEARCH | RL_STATE_NUMERICARG))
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
    return watch_for_paste(rl_getc(stream));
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
