// What the engine makes of the position, in words that a child can follow.
#ifndef TTT_REPL_COACH_H
#define TTT_REPL_COACH_H

#include "session.h"

enum { ANALYZE_SECONDS = 3 };
enum { FORK_PLIES = 3 }; // two threats, a block and the win

// Suggests a move, and says what it leads to. On a terminal, it also says why.
void coach_hint(ReplSession *session);

// Draws the board with the value of each free cell. On a terminal, where not all are proved, it
// says who is ahead and lists the best moves.
void coach_analyze(ReplSession *session, int seconds);

// The best move, or with a cell that is not NO_CELL, that move. `limit` is for `evaluate`.
bool coach_rate(ReplSession *session, int cell, const char *limit, RatedMove *move);

// Prints `lead` and what the move would do for the side to move, such as "block O's line", if there
// is anything to say. A proved win or draw goes before a weaker reason.
void coach_say_aim(ReplSession *session, const char *lead, RatedMove move);

#endif
