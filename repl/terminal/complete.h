// Tab: commands, their arguments, free cells and answers.
#ifndef TTT_REPL_TERMINAL_COMPLETE_H
#define TTT_REPL_TERMINAL_COMPLETE_H

#include "session.h"

// The session must outlive every prompt.
void complete_from(const ReplSession *session);

#endif
