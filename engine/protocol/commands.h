// The engine's own dialect: the table of commands, which drives both dispatch and `help`.
#ifndef TTT_PROTOCOL_COMMANDS_H
#define TTT_PROTOCOL_COMMANDS_H

#include "protocol/session.h"

// Answers a line that is neither blank nor a comment. Returns false if the answer was an error.
bool commands_answer(Session *session, Line line);

#endif
