// ttt's own format, which is a script of requests. FORMATS.txt describes it. Reading one runs
// nothing.
#ifndef TTT_PROTOCOL_SAVED_GAME_H
#define TTT_PROTOCOL_SAVED_GAME_H

#include "protocol/arguments.h"
#include "protocol/session.h"
#include "records/reading.h"

#define PLAYERS_KEYS (KEY_BIT(KEY_OPPONENT) | KEY_BIT(KEY_LEVEL) | KEY_BIT(KEY_PLAYER))

// Who plays the game. The level and the side are kept, unused, while two people do.
typedef struct {
    bool has_computer;
    const char *level;
    Side side; // the person's
} Players;

// What PLAYERS_KEYS give, and otherwise two people.
Players players_of(const Arguments *arguments);

// Whether the first line that counts is one of a saved game's.
bool saved_game_recognize(Text file);

// The reading's tree is that of the record, which starts all zero.
bool saved_game_read(Session *session, Reading *reading, Record *record, Players *players);

// Writes the oldest version that holds it all. `only_root` is the root of the record's present game
// to leave the others out, or NO_NODE.
void saved_game_write(const Record *record, NodeId only_root, Players players, Buffer *out);

#endif
