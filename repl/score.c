#include "score.h"

#include <stdio.h>

void score_count(Score *score, Players players, Result result, int change) {
    if (players.opponent == COMPUTER && players.side == SIDE_O && result != DRAWN)
        result = result == X_WON ? O_WON : X_WON;
    score->counts[players.opponent][result] += change;
    score->games += change;
}

void score_print(const Score *score, Opponent opponent) {
    const int *counts = score->counts[opponent];
    if (opponent == COMPUTER)
        printf("Score: you %d, AI %d, ties %d\n", counts[X_WON], counts[O_WON], counts[DRAWN]);
    else
        printf("Score: X %d, O %d, draws %d\n", counts[X_WON], counts[O_WON], counts[DRAWN]);
}
