#include "gomocup/clock.h"

#include "search/clock.h"

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t reduced(uint64_t limit, uint64_t amount) {
    return limit == NO_LIMIT ? NO_LIMIT : limit - least(limit, amount);
}

void match_clock_set_left(MatchClock *clock, uint64_t left) {
    if (!clock->is_fresh) {
        clock->gains[1] = clock->gains[0];
        clock->gains[0] = left == NO_LIMIT ? 0 : reduced(left, clock->left);
    }
    clock->left = left;
    clock->is_fresh = true;
}

// One rise may be a person who changed the limit, but two running are an increment.
static uint64_t increment_of(const MatchClock *clock) {
    return clock->increment ? clock->increment : least(clock->gains[0], clock->gains[1]);
}

void match_clock_new_game(MatchClock *clock) {
    if (!clock->is_fresh)
        clock->left = NO_LIMIT;
    clock->used = clock->gains[0] = clock->gains[1] = 0;
}

uint64_t match_clock_allowance(const MatchClock *clock, int free_cells) {
    uint64_t time = clock->turn;
    // Increments can take the time left above the match's own, so the manager's word comes first.
    uint64_t left = clock->left != NO_LIMIT ? clock->left : reduced(clock->match, clock->used);
    if (left != NO_LIMIT)
        time = least(time, clock_share(left, increment_of(clock), free_cells));
    return time == NO_LIMIT ? NO_LIMIT : clock_less_margin(time);
}

void match_clock_charge(MatchClock *clock, uint64_t milliseconds) {
    uint64_t cost = milliseconds + 1; // rounded up
    clock->left = reduced(clock->left, cost);
    clock->used += cost;
    clock->is_fresh = false;
}
