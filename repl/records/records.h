// Games to and from files. The formats' readers check only the form, and the engine judges the
// game.
//
// Where one of these returns false, nothing has changed, and the remark gives the place and the
// cause with no full stop. Otherwise it holds any notes: sentences, each with its line end.
#ifndef TTT_REPL_RECORDS_RECORDS_H
#define TTT_REPL_RECORDS_RECORDS_H

#include "client/client.h"
#include "records/format.h"

// Starts the game in a file of any format. Unless it is a saved game, two people play it.
bool records_load(Client *client, const char *path, Players *players, Remark *remark);

// Likewise with a choice of what a move string means, and from stdin if there is no path.
bool records_load_with(Client *client, const char *path, MoveContext context, Players *players,
                       Remark *remark);

// Starts a game with these moves, on the board of the game in progress.
bool records_play_moves(Client *client, Text list, Remark *remark);

// Saves in the format that the name asks for.
bool records_save(const char *path, const Snapshot *game, Players players, Remark *remark);

// NULL if saving would lose nothing but an older game; otherwise, words to follow the file's name.
const char *records_would_destroy(const char *path, const Snapshot *game);

#endif
