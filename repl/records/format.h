// Which format a file is in, and which can hold a game. Nothing here does I/O.
#ifndef TTT_REPL_RECORDS_FORMAT_H
#define TTT_REPL_RECORDS_FORMAT_H

#include "records/move_string.h"

enum { RECORD_MEGABYTES = 16, RECORD_LIMIT = RECORD_MEGABYTES << 20 };

// In the order of the enum and ending with NULL.
extern const char *const FORMAT_WORDS[];

// What a move string in a file means, unless the user says otherwise.
extern const MoveContext GOMOKU_MOVES;

// SGF or PSQ if the name ends so, and otherwise a saved game.
Format format_of_name(const char *path);

// Reads a file in any format. If it cannot, the record says where and why.
bool format_read(Text file, MoveContext context, Record *record);

// Writes the game so that it reads back the same, a move string as a game of `implied`. If the
// format cannot hold the game, says why.
bool format_write(Format format, const Snapshot *game, Players players, Setup implied,
                  RecordText *out, Remark *refusal);

#endif
