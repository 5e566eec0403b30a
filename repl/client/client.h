// The engine as the rest of the REPL sees it: always there. The client keeps a copy of the game and
// the settings, so that it can replace an engine that fails and ask again. If that does not help,
// it says so and exits.
#ifndef TTT_REPL_CLIENT_CLIENT_H
#define TTT_REPL_CLIENT_CLIENT_H

#include "client/request.h"

typedef struct {
    const char *program;
    Link link;
    uint64_t seed;
    Snapshot game; // without cells until the first `new`
} Client;

// Starts the engine, or exits. Without a seed, the engine picks one.
void client_open(Client *client, const char *program, const uint64_t *seed, int base,
                 bool shows_progress);
void client_close(Client *client);

void client_set_seed(Client *client, uint64_t seed);
void client_set_base(Client *client, int base);

// Goes back to a game that the engine has described before, or to its first moves.
void client_resume(Client *client, const Snapshot *game);

// These return false if the engine refuses the request; the reply then says why.

// For a request that leaves the game alone.
bool client_ask(Client *client, Request request, Reply *reply);

// For a request that changes the game. Brings the client's copy up to date.
bool client_change(Client *client, Request request, Reply *reply);

#endif
