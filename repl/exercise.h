// Puzzles and practice. They have a prompt of their own, and the game in progress waits meanwhile.
#ifndef TTT_REPL_EXERCISE_H
#define TTT_REPL_EXERCISE_H

#include "session.h"

// Sets a new win in so many moves. With 0, it sets the board that the game was set up with, or else
// a short win.
void exercise_puzzle(ReplSession *session, int moves);

// Sets the positions in which the person went wrong: in this game, and on a terminal also in the
// stored ones.
void exercise_practice(ReplSession *session);

#endif
