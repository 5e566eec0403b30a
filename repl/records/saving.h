// Saving the game to a file, and loading it from one.
#ifndef TTT_REPL_RECORDS_SAVING_H
#define TTT_REPL_RECORDS_SAVING_H

#include "client/client.h"

typedef struct {
    char text[1024];
} LoadFailure;

// Whether saving here would replace something that is not a game.
bool holds_other_file(const char *path);

// Returns NULL, or the reason why it failed.
const char *save_game(const char *path, const Snapshot *game, Players players);

// Replaces the game and the players. If it cannot, nothing changes and `failure` says why.
bool load_game(Client *client, const char *path, Players *players, LoadFailure *failure);

#endif
