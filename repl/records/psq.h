// Piskvork's .psq, as openPsq and savePsq in its source have it:
//
//     Piskvorky 20x20, 7:7, 0     the board; each player's level, or 0 for a person; who began
//     15,15,3                     column and row, from 1 at the top left, and milliseconds
//     JUDE.ZIP                    a trailer: the players' names, if any,
//     -1                          an error code,
//     1,Fastgame                  and in Gomocup's files a number and the league
#ifndef TTT_REPL_RECORDS_PSQ_H
#define TTT_REPL_RECORDS_PSQ_H

#include "records/record.h"

bool psq_recognize(Text file);
bool psq_read(Text file, Record *record);

// For a free-style game of five in a row from an empty board.
void psq_write(const Snapshot *game, RecordText *out);

#endif
