#include "eval/pattern.h"

#include <string.h>

// Of the windows through one place, those that are nearest to being a line.
typedef struct {
    int missing;
    int windows;
    uint32_t last_gaps;
    bool open;
} Nearest;

static bool is_single(uint32_t places) {
    return places && !(places & (places - 1));
}

// The free places of the window from `start`, or none if `side` can never fill it.
static uint32_t window_gaps(Lane lane, int k, Side side, int start) {
    uint32_t window = ((1U << k) - 1) << start;
    uint32_t closed = (uint32_t)(side == SIDE_X ? lane >> 32 : lane);
    return window & closed ? 0 : window & lane_free_places(lane);
}

// Two windows that lack the same places but one are an open pattern: filling the shared places
// leaves two ways to finish. Windows come in order, so such a pair comes one after the other.
static void add_window(Nearest *nearest, uint32_t gaps, int missing) {
    if (nearest->windows == 0 || missing < nearest->missing) {
        *nearest = (Nearest){.missing = missing, .windows = 1, .last_gaps = gaps};
    } else if (missing == nearest->missing) {
        nearest->windows++;
        nearest->open |= is_single(gaps & ~nearest->last_gaps);
        nearest->last_gaps = gaps;
    }
}

static Pattern pattern_of(const Nearest *nearest) {
    enum { MOST_MISSING = 4, MOST_WINDOWS = 4 };
    static const Pattern by_missing_and_width[MOST_MISSING + 1][MOST_WINDOWS] = {
        {PATTERN_FIVE, PATTERN_FIVE, PATTERN_FIVE, PATTERN_FIVE},
        {PATTERN_FOUR, PATTERN_OPEN_FOUR, PATTERN_OPEN_FOUR, PATTERN_OPEN_FOUR},
        {PATTERN_THREE, PATTERN_OPEN_THREE, PATTERN_WIDE_THREE, PATTERN_WIDE_THREE},
        {PATTERN_TWO, PATTERN_OPEN_TWO, PATTERN_WIDE_TWO, PATTERN_WIDEST_TWO},
        {PATTERN_ONE, PATTERN_OPEN_ONE, PATTERN_OPEN_ONE, PATTERN_WIDE_ONE},
    };
    if (nearest->windows == 0)
        return PATTERN_DEAD;
    if (nearest->missing > MOST_MISSING)
        return PATTERN_ONE;
    int windows = nearest->windows < MOST_WINDOWS ? nearest->windows : MOST_WINDOWS;
    return by_missing_and_width[nearest->missing][nearest->open ? windows - 1 : 0];
}

void lane_patterns(Lane lane, int k, uint8_t patterns[MAX_SIDE]) {
    memset(patterns, 0, MAX_SIDE);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        Nearest nearest[MAX_SIDE] = {0};
        for (int start = 0; start + k <= MAX_SIDE; start++) {
            uint32_t gaps = window_gaps(lane, k, side, start);
            int missing = gaps ? __builtin_popcount(gaps) - 1 : 0;
            for (uint32_t left = gaps; left; left &= left - 1)
                add_window(&nearest[__builtin_ctz(left)], gaps, missing);
        }
        for (uint32_t left = lane_free_places(lane); left; left &= left - 1) {
            int place = __builtin_ctz(left);
            patterns[place] |= (uint8_t)(pattern_of(&nearest[place]) << PATTERN_BITS * side);
        }
    }
}

uint32_t lane_finishers(Lane lane, int k, Side side, int place) {
    uint32_t finishers = 0;
    for (int start = place < k ? 0 : place - k + 1; start <= place && start + k <= MAX_SIDE;
         start++) {
        uint32_t gaps = window_gaps(lane, k, side, start) & ~(1U << place);
        if (is_single(gaps))
            finishers |= gaps;
    }
    return finishers;
}
