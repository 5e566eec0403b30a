// Fits the network to games.
#ifndef TTT_TRAIN_FIT_H
#define TTT_TRAIN_FIT_H

#include "games.h"

// Goes on from `start`, or from random weights if that is NULL. The last few games are held out,
// and the losses on them go to standard error. The order of the others is lost.
void fit(const TrainingGame **games, size_t game_count, int epochs, float rate,
         const Network *start, Random *random, Network *network);

#endif
