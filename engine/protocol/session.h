// What one engine holds, whichever dialect it speaks.
#ifndef TTT_PROTOCOL_SESSION_H
#define TTT_PROTOCOL_SESSION_H

#include <stdatomic.h>

#include "base/refusal.h"
#include "protocol/output.h"
#include "rules/record.h"
#include "search/context.h"

enum { MAX_LINE = 16384, DEFAULT_HASH_MB = 64 };

// A request, without its line end.
typedef struct {
    Text text;
    const char *fault; // why it cannot be read at all, or NULL
} Line;

typedef bool LineTest(Text line);

// What has happened since a search began.
typedef struct {
    bool must_stop;    // ttt_stop was called, or nobody will read the reply
    bool has_input;    // further requests wait
    Text interruption; // the first of them that passed the test, or an empty text
} Waiting;

// A shell that reads a stream sets this, to let a search see the requests behind it. It gets the
// context of the request's `on_line`, and the same test in every call.
typedef Waiting LookAhead(void *context, LineTest *interrupts);

typedef struct {
    size_t hash_mb;
    int base;
    bool info;
    bool shows_threads; // they have been set
} Settings;

typedef struct {
    LookAhead *look_ahead; // may be NULL
    atomic_bool is_told_to_stop;
    bool leaving; // the last request asked the program to exit
    Settings settings;
    Record record;
    Buffer data;     // from `data` requests, for the next request that takes bytes
    Refusal refusal; // of the last request that failed
    Output output;
    SearchContext search;
} Session;

// Returns false without memory.
bool session_init(Session *session);

void session_release(Session *session);

// Forgets any earlier ttt_stop, and directs the output.
void session_begin_request(Session *session, TttOnLine *on_line, void *context);

// Refuses a line that has a fault.
static inline bool require_sound_line(Line line, Refusal *refusal) {
    return !line.fault || refuse(refusal, BAD_LINE, "%s", line.fault);
}

// Makes sure of tables of this size, or refuses.
bool session_reserve(Session *session, size_t megabytes, Purpose purpose);

// For a search to call about once a millisecond.
Waiting session_poll(Session *session, LineTest *interrupts);

#endif
