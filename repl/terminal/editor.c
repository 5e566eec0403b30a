#include "terminal/editor.h"

#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/select.h>

#include <readline/readline.h>

#include "io/signals.h"

static const char PASTE_START[] = "\033[200~", PASTE_END[] = "\033[201~";

// Readline's callbacks take no context.
static jmp_buf line_dropped;
static const char *paste_end; // what is still to come of PASTE_END, or NULL outside a paste

// Waits for a key or a signal. Signals are held back until the wait, so that none is slept through.
static bool await_key(int fd) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    fd_set keys;
    FD_ZERO(&keys);
    FD_SET(fd, &keys);
    bool ready = !rl_pending_signal() && !signals_interrupted() &&
                 pselect(fd + 1, &keys, NULL, NULL, NULL, &before) > 0;
    sigprocmask(SIG_SETMASK, &before, NULL);
    return ready;
}

// Readline does not tell when it is reading a paste, so the keys are watched for its brackets.
static int watch_for_paste(int key) {
    static char recent[sizeof PASTE_START];
    memmove(recent, recent + 1, sizeof recent - 2);
    recent[sizeof recent - 2] = (char)key;
    if (strcmp(recent, PASTE_START) == 0)
        paste_end = PASTE_END;
    else if (strcmp(recent, PASTE_END) == 0)
        paste_end = NULL;
    return key;
}

// Ctrl-C empties the terminal's queue, and so takes the closing bracket of a paste with it. That is
// put back before the jump, since only then does readline free the pasted text.
static int leave_line(void) {
    if (!paste_end)
        longjmp(line_dropped, 1);
    return watch_for_paste(*paste_end++);
}

// Readline's own handler for Ctrl-C goes on with the line, and in 8.3 with a search that it has
// just freed. So that one signal is taken back from it.
static int read_key(FILE *stream) {
    do {
        rl_check_signals();
        signals_catch_interrupts();
        if (signals_interrupted())
            return leave_line();
        if (signals_take_resumed())
            rl_forced_update_display();
    } while (!await_key(fileno(stream)));
    return watch_for_paste(rl_getc(stream));
}

// The clean-up that readline's manual asks for after a jump, which works whatever the keymap and
// the locale. Its callback interface would need no jump, but crashes on Ctrl-C after vi's "d2", and
// drops the second line of a macro. Only its way of freeing a search is borrowed. Readline still
// leaks a count's or a search's saved prompt, and a list of completions that it was asking about.
static void clean_up_line(void) {
    RL_SETSTATE(RL_STATE_CALLBACK);
    rl_callback_sigcleanup();
    rl_readline_state &= RL_STATE_INITIALIZED | RL_STATE_TERMPREPPED | RL_STATE_TTYCSAVED;
    rl_free_line_state();
    rl_echo_signal_char(SIGINT);
    rl_cleanup_after_signal();
    putchar('\n');
}

void editor_init(void) {
    rl_readline_name = "ttt";
    rl_getc_function = read_key;
    signals_catch_interrupts();
}

char *editor_read(const char *prompt) {
    if (setjmp(line_dropped) != 0)
        clean_up_line();
    signals_clear_interrupt();
    (void)signals_take_resumed();
    return readline(prompt);
}
