// The engine's own dialect. One table in commands.c drives both dispatch and `help`.
#ifndef TTT_PROTOCOL_COMMANDS_H
#define TTT_PROTOCOL_COMMANDS_H

#include "protocol/arguments.h"
#include "protocol/session.h"

// Answers a line that is neither blank nor a comment. Returns false if the answer was an error.
bool commands_answer(Session *session, Line line);

// Writes its reply up to the line end and returns true; or changes nothing, fills the session's
// refusal in and returns false.
typedef bool Handler(Session *session, const Arguments *arguments);

// game_commands.c
Handler command_new, command_move, command_pass, command_resign, command_undo;
Handler command_show, command_legal, command_explain;

// Refuses a game that cannot take another move.
bool require_unfinished(const Game *game, Refusal *refusal);

bool require_known_rule(const Game *game, Refusal *refusal);

// Refuses a position that cannot be searched. One in which a side resigned can.
bool require_open_position(const Game *game, Refusal *refusal);

// For when the tree found no memory. Returns false.
bool refuse_for_tree(Session *session);

// Plays a legal move, and replies as `move` does.
bool play_and_reply(Session *session, int move);

// Reads a list of moves that could each be played now, and excludes all other cells; or refuses.
bool read_move_choice(Session *session, Text list, bool excluded[MAX_CELLS]);

// tree_commands.c
Handler command_redo, command_goto, command_line, command_tree, command_header;
Handler command_comment, command_promote, command_delete;

// search_commands.c
Handler command_ai, command_hint, command_solve, command_prove, command_analyze;
Handler command_evaluate, command_review, command_perft;

#endif
