// The flow of the game: whose turn it is, the two prompts, and what is said to a wrong entry.
#ifndef TTT_REPL_PLAY_H
#define TTT_REPL_PLAY_H

#include "session.h"

// Plays from the game that is set up until the person leaves.
void play(ReplSession *session);

#endif
