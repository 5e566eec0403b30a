// Where a game went wrong.
#ifndef TTT_REPL_REVIEW_H
#define TTT_REPL_REVIEW_H

#include "session.h"

// Says of each mistake in the whole game what it allowed and what was better, and offers to play on
// from the one that mattered most.
void review_game(ReplSession *session);

#endif
