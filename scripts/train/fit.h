// Fits a network to samples.
#ifndef TTT_TRAIN_FIT_H
#define TTT_TRAIN_FIT_H

#include "samples.h"

// Starts from random weights, goes through the samples `epochs` times, and quantises the result.
// The last few samples are held out, and the losses on them go to standard error.
void fit(Samples *samples, int epochs, Random *random, Network *network);

#endif
