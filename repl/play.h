// The flow of the game: whose turn it is, the prompts, and what is said to a wrong entry.
#ifndef TTT_REPL_PLAY_H
#define TTT_REPL_PLAY_H

#include "session.h"

// Plays from the game that is set up until the person leaves. With one that is new, a game that
// was left unfinished is mentioned.
void play(ReplSession *session, bool is_new);

#endif
