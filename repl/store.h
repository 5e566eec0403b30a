// The games that keep themselves: one saved game for each, in a folder. A file's name tells when it
// was last taken up and by which process, so no two programs ever write the same one.
#ifndef TTT_REPL_STORE_H
#define TTT_REPL_STORE_H

#include "io/file.h"

typedef struct {
    char text[48];
} StoredName;

typedef struct {
    StoredName name; // of the game in progress; empty until it is stored
    bool has_failed; // and said so
} Store;

// Writes a file of ttt's state in one step. The first failure is reported.
bool store_write(Store *store, const char *name, Text bytes);

// Stores the game in progress, and notes whether there is a game to come back to.
void store_keep(Store *store, Text bytes, bool is_unfinished);

// Makes the next game go to another file.
void store_leave(Store *store);

// Takes a stored game for this program's own, under a new name. Another program that is playing it
// goes on under the old one. Returns the name that it has now.
StoredName store_claim(StoredName name);

// Finds the game that was last left unfinished. This never reads the folder.
bool store_find_unfinished(StoredName *name);

// The names of the stored games, newest first, for the caller to free.
StoredName *store_list(int *count);

// Empty if there is no place for a store.
Path store_path(StoredName name);

#endif
