// The commands that Yixin-Board adds to Gomocup's. Their names start with YX.
#ifndef TTT_GOMOCUP_YIXIN_H
#define TTT_GOMOCUP_YIXIN_H

#include "gomocup/match.h"

ListHandler yixin_board;

WordsHandler yixin_show_info, yixin_show_forbid, yixin_nbest, yixin_hash_clear;
WordsHandler yixin_swap2_step1, yixin_swap2_step2, yixin_swap2_step3;

#endif
