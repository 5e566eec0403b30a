// The commands of the Gomocup specification, apart from SWAP2BOARD.
#ifndef TTT_GOMOCUP_STANDARD_H
#define TTT_GOMOCUP_STANDARD_H

#include "gomocup/match.h"

ListHandler standard_board;

WordsHandler standard_start, standard_rectstart, standard_restart;
WordsHandler standard_begin, standard_turn, standard_takeback;
WordsHandler standard_info, standard_about, standard_end;

#endif
