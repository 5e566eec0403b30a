// What the engine knows of a Gomocup match, and the parts that its answers are made of.
#ifndef TTT_GOMOCUP_MATCH_H
#define TTT_GOMOCUP_MATCH_H

#include "gomocup/stones.h"
#include "gomocup/terms.h"
#include "protocol/session.h"

typedef struct {
    Session *session;
    Terms terms;
    bool started;
    bool rows_first; // Yixin-Board shows a point's X as its row, and Y as its column
    Stones stones;
    Random random; // for Swap2's openings
} Match;

// Each writes its answer, if it has one, and returns true; or leaves the stones as they were, fills
// the session's refusal in and returns false.
typedef bool WordsHandler(Match *match, Text words);
typedef bool ListHandler(Match *match, Stones listed);

bool match_require_started(Match *match);

// Ends a line with this, and returns true for the handler to return.
bool match_say(Match *match, const char *words);

// Writes the label, X, the separator and Y.
void match_say_point(Match *match, const char *label, const char *separator, int cell);

// Plays a move among the stones, which then become the match's, and answers with it.
bool match_play(Match *match, Stones stones, int cell);

// Writes a MESSAGE line for each ranked move, and more for Yixin-Board's display.
void match_say_ranking(Match *match, const Ranking *ranking);

#endif
