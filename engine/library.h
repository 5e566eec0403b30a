// What is behind ttt.h, for the project's own shell and tests. It is not installed.
#ifndef TTT_LIBRARY_H
#define TTT_LIBRARY_H

#include "gomocup/gomocup.h"
#include "protocol/session.h"
#include "ttt.h"

typedef enum { DIALECT_UNDECIDED, DIALECT_OWN, DIALECT_GOMOCUP } Dialect;

struct TttEngine {
    bool has_had_line;
    Dialect dialect; // the first request decides
    Gomocup gomocup;
    Session session;
};

// ttt_request for a line that was read from a stream, and so may hold NUL bytes.
bool library_request(TttEngine *engine, Text line, TttOnLine *on_line, void *context);

#endif
