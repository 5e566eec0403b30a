// Saving the game to a file, and loading it from one.
#ifndef TTT_REPL_SAVING_H
#define TTT_REPL_SAVING_H

#include "session.h"

typedef struct {
    char text[1024];
} LoadFailure;

// Saves the game, or says why not.
void save_game(Session *session, const char *path);

// Replaces the game and the players. If it cannot, nothing changes and `failure` says why.
bool load_game(Session *session, const char *path, LoadFailure *failure);

#endif
