// The running score. Games between people and games against the computer are counted apart.
#ifndef TTT_REPL_SCORE_H
#define TTT_REPL_SCORE_H

#include "players.h"

typedef struct {
    int games;
    int counts[2][3]; // by opponent; then X's or the person's wins, the other's wins, and draws
} Score;

// Counts a finished game, with `change` 1, or takes it back, with -1.
void score_count(Score *score, Players players, Result result, int change);

void score_print(const Score *score, Opponent opponent);

#endif
