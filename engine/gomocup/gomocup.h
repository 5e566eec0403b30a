// The Gomocup dialect, which gomoku managers speak, over the same board and search.
#ifndef TTT_GOMOCUP_GOMOCUP_H
#define TTT_GOMOCUP_GOMOCUP_H

#include "gomocup/match.h"

typedef struct GomocupCommand GomocupCommand;

typedef struct {
    Match match;
    const GomocupCommand *listing; // whose stones are being listed, up to DONE; or NULL
    bool listing_sound;            // if not, the session's refusal waits for DONE
    Stones listed;
} Gomocup;

void gomocup_init(Gomocup *gomocup, Session *session);

// Whether a run whose first request begins with this word speaks Gomocup.
bool gomocup_opens_with(Text word);

// Answers a line that is neither blank nor a comment. Returns false if the answer was an error.
bool gomocup_answer(Gomocup *gomocup, Line line);

#endif
