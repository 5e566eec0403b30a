// Watches a search for the engine's own dialect: writes its info lines, and heeds `stop`.
#ifndef TTT_PROTOCOL_REPORTER_H
#define TTT_PROTOCOL_REPORTER_H

#include "protocol/session.h"

// What an info line has after the keys that all of them share.
typedef enum { DETAIL_NONE, DETAIL_LINE, DETAIL_RANKING, DETAIL_VALUES } Detail;

typedef struct {
    Session *session;
    Budget budget;
    Detail detail;
    const Value *values; // for DETAIL_VALUES
    uint64_t due_ms;     // when the next report is
} Reporter;

// Starts the budget's clock.
void reporter_begin(Reporter *reporter, Session *session, Limits limits, Detail detail);

// Writes an info line, if they are wanted. Every search ends with this.
void reporter_report(Reporter *reporter);

#endif
