// Moves as players pass them round: h8i9j10, "h8 i9", "1. h8 i9 2. j10" or 5,1,9. Rows count from
// the bottom. The string says nothing of the board.
#ifndef TTT_REPL_RECORDS_MOVE_STRING_H
#define TTT_REPL_RECORDS_MOVE_STRING_H

#include "records/record.h"

enum { NO_CELL_NUMBERS = -1 };

// What a move string is taken to mean.
typedef struct {
    Setup setup;
    int base; // the first cell's number, or NO_CELL_NUMBERS where the board is only a guess
} MoveContext;

bool move_string_recognize(Text file);
bool move_string_read(Text text, MoveContext context, Record *record);
void move_string_write(const Snapshot *game, RecordText *out);

#endif
