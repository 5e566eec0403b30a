// The entries that the Up key and Ctrl-R bring back, and the file that keeps them between runs. If
// the file cannot be read or written, the history lasts for this run.
#ifndef TTT_REPL_TERMINAL_HISTORY_H
#define TTT_REPL_TERMINAL_HISTORY_H

#include "io/report.h"

// Loads the history and returns the path of its file, which is empty if there is none.
Path history_open(void);

void history_record(const Path *file, Text entry);

#endif
