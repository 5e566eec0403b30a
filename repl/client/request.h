// One request to the engine and the wait for its reply.
#ifndef TTT_REPL_CLIENT_REQUEST_H
#define TTT_REPL_CLIENT_REQUEST_H

#include "client/child.h"
#include "client/reply.h"

// How long a search that needs well under a second is allowed on a busy machine.
enum { CHOICE_MS = 10000 };

typedef struct {
    Child child;
    int base, cells;     // how the engine's replies name cells
    bool shows_progress; // of searches
    char fault[320];     // completes "the engine ..." after a request has failed
} Link;

typedef struct {
    const char *text; // one line
    unsigned parts;   // what its `ok` must have
    int search_ms;    // how long it may think, or 0 if it is no search
} Request;

// Gets the `ok` or `error` that answers a request. Ctrl-C makes a search answer at once. Returns
// false if the engine died, was too slow or broke the protocol; it is of no more use then.
bool request_send(Link *link, Request request, Reply *reply);

// Notes what the engine did wrong, and returns false.
bool link_fault(Link *link, const char *fault);

#endif
