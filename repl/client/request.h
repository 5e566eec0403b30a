// One request to the engine and the wait for its reply.
#ifndef TTT_REPL_CLIENT_REQUEST_H
#define TTT_REPL_CLIENT_REQUEST_H

#include "base/buffer.h"
#include "client/child.h"
#include "client/reply.h"

// How long a search that needs well under a second is allowed on a busy machine.
enum { CHOICE_MS = 10000 };

// The same for work that grows with a game or a record.
enum { LONG_TASK_MS = 600000 };

// What came with a reply.
typedef struct {
    Buffer data;  // what `info data` lines brought, decoded
    Buffer lines; // the other info lines that are no progress, without their first word
    Buffer words; // that Reply.words points to
} Received;

typedef struct {
    Child child;
    Numbering numbering;
    bool shows_progress; // of searches
    char fault[640];     // completes "the engine ..." after a request has failed
    Received received;   // until the next request
} Link;

typedef struct {
    const char *text; // one line
    ReplyForm form;   // of its `ok`
    int search_ms;    // how long it may think, or 0 if it is no search
    Text data;        // to send ahead of it
} Request;

// Gets the `ok` or `error` that answers a request. Ctrl-C makes a search answer at once. Returns
// false if the engine died, was too slow or broke the protocol; it is of no more use then.
bool request_send(Link *link, Request request, Reply *reply);

// Adds the lines that make up a request: those of its data, and its own.
void request_write(Request request, Buffer *lines);

void received_release(Received *received);

// Notes what the engine did wrong, and returns false.
bool link_fault(Link *link, const char *fault);

#endif
