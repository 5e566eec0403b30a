// Records between files and the engine, which reads and writes every format. Where one of these
// returns false, nothing has changed, and the reply's message gives the cause.
#ifndef TTT_REPL_CLIENT_RECORDS_H
#define TTT_REPL_CLIENT_RECORDS_H

#include "client/client.h"

// The formats that can be written, ending with NULL.
extern const char *const FORMAT_WORDS[];

// The one that a file's name asks for.
const char *format_of_name(const char *path);

// Opens the record in a file, or on stdin if there is no path. `keys` are for `read`. The players
// become those of a saved game, and otherwise two people. Any notes are in the client's lines.
bool records_load(Client *client, const char *path, const char *keys, Players *players,
                  Reply *reply);

// Gets the record's bytes as the client's data, and in its lines a note on what they leave out.
// `keys` are for `write`.
bool records_write(Client *client, const char *keys, Players players, Reply *reply);

typedef enum { LOSES_NOTHING, LOSES_GAME, LOSES_EXTRAS, LOSES_FILE } Loss;

// What would be lost if those bytes replaced a file.
Loss records_compare(Client *client, const char *path, const char *keys);

#endif
