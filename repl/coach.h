// The commands that ask the engine what it makes of the position.
#ifndef TTT_REPL_COACH_H
#define TTT_REPL_COACH_H

#include "session.h"

enum { ANALYZE_SECONDS = 3, MAX_ANALYZE_SECONDS = 3600 };

// How long `ai` and `hint`, which need well under a second, are allowed on a busy machine.
enum { CHOICE_MS = 10000 };

// Suggests a move, and says what it leads to if that can be proved quickly.
void advise_move(ReplSession *session);

// Draws the board with the value of each free cell.
void advise_all_moves(ReplSession *session, int seconds);

#endif
