// The commands that set a game up, play it and show it. See Handler in commands.c.
#ifndef TTT_PROTOCOL_GAME_COMMANDS_H
#define TTT_PROTOCOL_GAME_COMMANDS_H

#include "protocol/arguments.h"
#include "protocol/session.h"

bool command_new(Session *session, const Arguments *arguments);
bool command_move(Session *session, const Arguments *arguments);
bool command_explain(Session *session, const Arguments *arguments);
bool command_undo(Session *session, const Arguments *arguments);
bool command_show(Session *session, const Arguments *arguments);
bool command_legal(Session *session, const Arguments *arguments);

// Refuses a game that has ended.
bool require_unfinished(const Game *game, Refusal *refusal);

// Reads a list of moves that could each be played now, and excludes all other cells; or refuses.
bool read_move_choice(Session *session, Text list, bool excluded[MAX_CELLS]);

#endif
