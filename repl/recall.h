// The entries that the Up key and Ctrl-R bring back, and the file that keeps them between runs. If
// the file cannot be read or written, the history lasts for this run.
#ifndef TTT_REPL_RECALL_H
#define TTT_REPL_RECALL_H

#include "file.h"

// Loads the history and returns the path of its file, which is empty if there is none.
Path recall_open(void);

void recall_add(const Path *file, Text entry);

#endif
