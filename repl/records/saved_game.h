// The text of a saved game, which PROTOCOL.txt describes:
//
//     # ttt-game version=1
//     # ttt-players opponent=computer level=medium side=x
//     new size=3x3 k=3 first=o moves=5,1
//     # ttt-end
#ifndef TTT_REPL_RECORDS_SAVED_GAME_H
#define TTT_REPL_RECORDS_SAVED_GAME_H

#include "client/game.h"
#include "io/lines.h"

enum { SAVED_GAME_LIMIT = 65536, SAVED_GAME_BASE = 1 };

typedef struct {
    char text[sizeof(NewRequest) + 128];
} SavedText;

typedef struct {
    Players players;
    char request[LINE_LIMIT + 1]; // one `new` in printable ASCII, for the engine to judge
    int request_line;
} SavedGame;

typedef struct {
    int line;
    char cause[400];
} Damage;

SavedText saved_game_format(const Snapshot *game, Players players);

// Fills in `saved`, or returns false and fills in `damage`.
bool saved_game_parse(Text file, SavedGame *saved, Damage *damage);

#endif
