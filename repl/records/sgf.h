// Gomoku in the Smart Game Format, FF[4]: (;FF[4]GM[4]SZ[15];B[hh];W[ig])
// Black is X. A point is a column and a row, as letters from the top left.
#ifndef TTT_REPL_RECORDS_SGF_H
#define TTT_REPL_RECORDS_SGF_H

#include "records/record.h"

bool sgf_recognize(Text file);
bool sgf_read(Text file, Record *record);

// For a game of five in a row.
void sgf_write(const Snapshot *game, RecordText *out);

#endif
