#include "protocol/gomocup/clock.h"

enum {
    // The manager's clock also runs while lines travel and while either side waits for a core.
    MARGIN_MS = 10,
    MARGIN_DIVISOR = 40,
    MOVES_TO_PLAN_FOR = 20,
};

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t reduced(uint64_t limit, uint64_t amount) {
    return limit == NO_LIMIT ? NO_LIMIT : limit - least(limit, amount);
}

void match_clock_new_game(MatchClock *clock) {
    clock->left = NO_LIMIT;
    clock->used = 0;
}

uint64_t match_clock_allowance(const MatchClock *clock, int free_cells) {
    uint64_t time = clock->turn;
    uint64_t left = least(clock->left, reduced(clock->match, clock->used));
    if (left != NO_LIMIT)
        time = least(time, left / least(MOVES_TO_PLAN_FOR, (uint64_t)free_cells / 2 + 1));
    time = reduced(time, MARGIN_MS + time / MARGIN_DIVISOR);
    return time > 0 ? time : 1;
}

void match_clock_charge(MatchClock *clock, uint64_t milliseconds) {
    uint64_t cost = milliseconds + 1; // rounded up
    clock->left = reduced(clock->left, cost);
    clock->used += cost;
}
