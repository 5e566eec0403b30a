// Shows what the engine's coach says of a position or a game.
#ifndef TTT_REPL_COACH_H
#define TTT_REPL_COACH_H

#include "session.h"

enum { ANALYZE_SECONDS = 3 };

// Suggests a move, and says what it leads to. On a terminal, it also says why.
void coach_hint(ReplSession *session);

// Draws the board with the value of each free cell. On a terminal, where not all are proved, it
// says who is ahead and lists the best moves.
void coach_analyze(ReplSession *session, int seconds);

// Goes through the line, with each remark under its own board, and offers to play on from the move
// that mattered most. A terminal gets the first few remarks, unless all are asked for.
void coach_review(ReplSession *session, bool shows_all);

// Where a sentence among these info lines refutes a move, draws that on a board with letters.
// Returns whether it did.
bool coach_draw_refutation(const ReplSession *session, Text lines, int ply);

#endif
