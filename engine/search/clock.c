#include "search/clock.h"

enum {
    // The other end's clock also runs while lines travel and while either side waits for a core.
    MARGIN_MS = 10,
    MARGIN_DIVISOR = 40,
    MOVES_TO_PLAN_FOR = 20,
};

uint64_t clock_share(uint64_t left, uint64_t increment, int free_cells) {
    uint64_t moves = (uint64_t)free_cells / 2 + 1;
    uint64_t share = left / (moves < MOVES_TO_PLAN_FOR ? moves : MOVES_TO_PLAN_FOR);
    // The increment comes only after the move, so no more than half of the rest is staked on it.
    uint64_t stake = (left - share) / 2;
    return share + (increment < stake ? increment : stake);
}

uint64_t clock_less_margin(uint64_t time) {
    uint64_t margin = MARGIN_MS + time / MARGIN_DIVISOR;
    return time > margin ? time - margin : 1;
}
