// The engine as the rest of the REPL sees it: always there. The client keeps the settings and a
// journal of the requests that made the record, so that it can replace an engine that fails and ask
// again. If that does not help, it says so and exits.
#ifndef TTT_REPL_CLIENT_CLIENT_H
#define TTT_REPL_CLIENT_CLIENT_H

#include "client/request.h"

typedef struct {
    const char *program;
    Link link;
    uint64_t seed;
    Buffer journal;
    unsigned changes; // counts up whenever the record may have changed
    Snapshot game;    // without cells until the first `new`
    Received answer;  // to the caller's last request
} Client;

// Starts the engine, or exits. Without a seed, the engine picks one.
void client_open(Client *client, const char *program, const uint64_t *seed, int base,
                 bool shows_progress);
void client_close(Client *client);

void client_set_seed(Client *client, uint64_t seed);

// These return false if the engine refuses the request; the reply then says why. All but the first
// bring the client's copy of the game up to date.

// For a request that leaves the record alone.
bool client_ask(Client *client, Request request, Reply *reply);

// For one that changes the record, or the place in it.
bool client_change(Client *client, Request request, Reply *reply);

// For one that leaves a single line of play, as `new` does.
bool client_start(Client *client, Request request, Reply *reply);

// For one that replaces the record by its data.
bool client_read(Client *client, Request request, Reply *reply);

// What came before the last reply. Good until the next request.
static inline Text client_data(const Client *client) {
    return buffer_text(&client->answer.data);
}
static inline Text client_lines(const Client *client) {
    return buffer_text(&client->answer.lines);
}

// Sets the record aside, so that the engine can be used for another, and brings it back.
Buffer client_set_aside(const Client *client);
void client_come_back(Client *client, Buffer *journal);

#endif
