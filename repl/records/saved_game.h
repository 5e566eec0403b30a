// ttt's own format, which PROTOCOL.txt describes:
//
//     # ttt-game version=1
//     # ttt-players opponent=computer level=medium side=x
//     new size=3x3 k=3 first=o moves=5,1
//     # ttt-end
#ifndef TTT_REPL_RECORDS_SAVED_GAME_H
#define TTT_REPL_RECORDS_SAVED_GAME_H

#include "records/record.h"

enum { SAVED_GAME_LIMIT = 65536, SAVED_GAME_BASE = 1 };

// Whether the first line that counts is one of a saved game's four.
bool saved_game_recognize(Text file);

bool saved_game_read(Text file, Record *record);
void saved_game_write(const Snapshot *game, Players players, RecordText *out);

#endif
