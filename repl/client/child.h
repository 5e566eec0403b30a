// The engine's process and the pipes to it.
#ifndef TTT_REPL_CLIENT_CHILD_H
#define TTT_REPL_CLIENT_CHILD_H

#include <sys/types.h>

#include "io/lines.h"
#include "io/report.h"

typedef struct {
    pid_t pid; // 0 when none is running
    int requests;
    LineReader replies;
} Child;

// The ttt-engine beside the file that `program`, which is argv[0], really is. If there is none,
// the bare name, which is then looked for in PATH.
Path locate_engine(const char *program);

// Starts a program, which is looked for in PATH if it has no slash. Returns 0 or an errno value.
int child_start(Child *child, const char *program);

// Sends one line, and never blocks. False if the child has died or has long stopped reading.
bool child_send(Child *child, const char *request);

// Waits for output and reads what there is. Returns early on a signal.
void child_read(Child *child, int timeout_ms);

// Ends the child's input and gives it a moment to leave before child_kill.
void child_dismiss(Child *child);

// Ends the child and whatever it has started.
void child_kill(Child *child);

#endif
