// What the engine knows of a Gomocup match, how it takes its turn, and the parts of its answers.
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
    bool is_as_shown; // by YXBOARD, which calls the side to move the engine's whoever plays it
    Random random;    // for Swap2's openings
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

// The engine's turn: searches within the terms, which the manager can end.
typedef struct {
    Match *match;
    Rule rule;
    Budget budget;
    bool shows_detail;      // in MESSAGE lines
    int shown_depth;        // of the last of them
    uint64_t first_look_ms; // at the input; NO_LIMIT before it
    bool is_scripted, is_timed;
} Thinking;

// Starts the clock for a move among these stones, or refuses.
bool thinking_begin(Thinking *thinking, Match *match, const Stones *stones);

// Stops the clock. Returns whether to answer, since nothing may be written after END.
bool thinking_end(Thinking *thinking);

// All three for a move, which it plays. A query that is not just for play shows its detail.
bool think_and_play(Match *match, Stones stones, const Query *query);

#endif
