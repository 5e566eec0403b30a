// The commands that search, and so report progress and heed `stop`. See Handler in commands.c.
#ifndef TTT_PROTOCOL_SEARCH_COMMANDS_H
#define TTT_PROTOCOL_SEARCH_COMMANDS_H

#include "protocol/arguments.h"
#include "protocol/session.h"

bool command_ai(Session *session, const Arguments *arguments);
bool command_hint(Session *session, const Arguments *arguments);
bool command_solve(Session *session, const Arguments *arguments);
bool command_prove(Session *session, const Arguments *arguments);
bool command_analyze(Session *session, const Arguments *arguments);
bool command_evaluate(Session *session, const Arguments *arguments);
bool command_review(Session *session, const Arguments *arguments);
bool command_perft(Session *session, const Arguments *arguments);

#endif
