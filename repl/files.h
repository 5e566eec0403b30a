// Games that come from outside the session or go there: files, typed lists, and stored games.
#ifndef TTT_REPL_FILES_H
#define TTT_REPL_FILES_H

#include "session.h"

// Saves the record, or says why not. It asks before it loses what the file holds.
void files_save(ReplSession *session, const char *path);

// Opens a file, and then prints `done` and any notes. `keys` are for `read`. If
// it cannot, nothing changes, and the reply's message says why.
bool files_load(ReplSession *session, const char *path, const char *keys, const char *done,
                Reply *reply);

// Starts a game with these moves, on the board of the game in progress, or says why not.
void files_play_moves(ReplSession *session, Text list);

// Lists the newest stored games.
void files_list_stored(ReplSession *session, int most);

// Opens the stored game of that number in the list, as files_load does. With 0, it is the one that
// was left unfinished, or else the newest.
bool files_resume(ReplSession *session, int number, Reply *reply);

#endif
