#include "eval/expectation.h"

#include <stdlib.h>

// So many points of score multiply the odds of winning by e, by scripts/train/calibrate. It is more
// than SCORE_UNIT, because the network learns from scores that are surer than games turn out.
enum { POINTS_PER_LOGIT = 280 };

// The logistic curve, by whole numbers so that every machine agrees: (1 + x/1024)^1024 is near e^x.
int expectation(int score) {
    enum { ONE = 1 << 19, SQUARINGS = 10, MOST_LOGITS = 8 };
    long long points = abs(score);
    if (points >= (long long)MOST_LOGITS * POINTS_PER_LOGIT)
        return score > 0 ? CERTAINTY - 1 : 1 - CERTAINTY;
    long long odds = ONE + (points * ONE / POINTS_PER_LOGIT >> SQUARINGS);
    for (int i = 0; i < SQUARINGS; i++)
        odds = odds * odds / ONE;
    int lead = (int)(CERTAINTY * (odds - ONE) / (odds + ONE));
    return score > 0 ? lead : -lead;
}
