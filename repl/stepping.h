// Going back and forth in the game, and its variations and comments. Moves are counted from the
// starting board.
#ifndef TTT_REPL_STEPPING_H
#define TTT_REPL_STEPPING_H

#include "session.h"

// Takes back moves up to the last that a person made.
void stepping_undo(ReplSession *session);

// Plays the next move of the line again, and the computer's answer to it.
void stepping_redo(ReplSession *session);

// Shows the game after `count` moves. The computer waits there, so that looking costs nothing.
void stepping_goto(ReplSession *session, int count);

// Opens another game of the file that was loaded.
void stepping_goto_game(ReplSession *session, int number);

void stepping_list_moves(ReplSession *session);

// Lists the moves that branch off the line, or with a number that is not 0, goes to that one.
void stepping_variations(ReplSession *session, int number);

void stepping_promote(ReplSession *session);

// Removes the last move and all that follows it.
void stepping_delete(ReplSession *session);

// Adds a line to the comment on the position, or with an empty one shows the comment.
void stepping_comment(ReplSession *session, Text line);
void stepping_delete_comment(ReplSession *session);

#endif
