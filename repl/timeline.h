// Going back and forth in the game. Moves are counted one for each mark, from the starting board.
#ifndef TTT_REPL_TIMELINE_H
#define TTT_REPL_TIMELINE_H

#include "session.h"

// Takes back moves up to the last that a person made.
void timeline_undo(ReplSession *session);

// Plays the next move of the whole game again, and the computer's answer to it.
void timeline_redo(ReplSession *session);

// Shows the game after `count` moves. The computer waits there, so that looking costs nothing.
void timeline_goto(ReplSession *session, int count);

// Puts the game after `count` moves on the board, and shows nothing.
void timeline_visit(ReplSession *session, int count);

void timeline_list(const ReplSession *session);

#endif
