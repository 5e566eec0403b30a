// The engine's turn in a Gomocup match: searches within the terms, which the manager can end.
#ifndef TTT_GOMOCUP_THINKING_H
#define TTT_GOMOCUP_THINKING_H

#include "gomocup/match.h"

typedef struct {
    Match *match;
    Rule rule;
    Budget budget;
    bool shows_detail;      // in MESSAGE lines
    int shown_depth;        // of the last of them
    uint64_t first_look_ms; // at the input; NO_LIMIT before it
    bool is_scripted;
} Thinking;

// Starts the clock for a move among these stones, or refuses.
bool thinking_begin(Thinking *thinking, Match *match, const Stones *stones);

// Searches for the side to move, and returns the best move, which lasts until the next search.
const RankedMove *thinking_search(Thinking *thinking, const Stones *stones, const Query *query);

// Stops the clock. Returns whether to answer, since nothing may be written after END.
bool thinking_end(Thinking *thinking);

// All three for a move, which it plays. A query that is not just for play shows its detail.
bool think_and_play(Match *match, Stones stones, const Query *query);

#endif
