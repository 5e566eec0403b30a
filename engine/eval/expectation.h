// What an evaluation means in games won and lost.
#ifndef TTT_EVAL_EXPECTATION_H
#define TTT_EVAL_EXPECTATION_H

enum { CERTAINTY = 1000 };

// A thousand times the chance of winning less that of losing, for a side whose search gives this
// score. It rises with the score, and stays short of CERTAINTY either way.
int expectation(int score);

#endif
