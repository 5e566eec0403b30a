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

static uint32_t marks_of(Ray ray, Side side) {
    return (uint32_t)(ray >> 32 * side) & ~(uint32_t)(ray >> 32 * opponent(side));
}

// The places where a window starts that `side` can still make a winning line of.
static uint32_t live_starts(Ray ray, LineRule rule, Side side) {
    uint32_t marks = marks_of(ray, side);
    uint32_t starts = marks | ray_free_places(ray);
    for (int length = 1; length < rule.k; length++)
        starts &= starts >> 1;
    return rule.is_exact[side] ? starts & ~(marks << 1 | marks >> rule.k) : starts;
}

static uint32_t window_gaps(Ray ray, int k, int start) {
    return ((1U << k) - 1) << start & ray_free_places(ray);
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

// A straight four has its two finishers at the ends of one run. Any other open four is two fours.
static bool is_foul(Ray ray, LineRule rule, int place, Pattern pattern) {
    int run = ray_run(marks_of(ray, rule.restricted), 1U << place);
    return run > rule.k || (pattern == PATTERN_OPEN_FOUR && run != rule.k - 1);
}

void ray_patterns(Ray ray, LineRule rule, uint8_t patterns[MAX_SIDE]) {
    memset(patterns, 0, MAX_SIDE);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        Nearest nearest[MAX_SIDE] = {0};
        for (uint32_t starts = live_starts(ray, rule, side); starts; starts &= starts - 1) {
            uint32_t gaps = window_gaps(ray, rule.k, __builtin_ctz(starts));
            int missing = __builtin_popcount(gaps) - 1;
            for (uint32_t left = gaps; left; left &= left - 1)
                add_window(&nearest[__builtin_ctz(left)], gaps, missing);
        }
        for (uint32_t left = ray_free_places(ray); left; left &= left - 1) {
            int place = __builtin_ctz(left);
            Pattern pattern = pattern_of(&nearest[place]);
            if (side == rule.restricted && is_foul(ray, rule, place, pattern))
                pattern = PATTERN_FOUL;
            patterns[place] |= (uint8_t)(pattern << PATTERN_BITS * side);
        }
    }
}

uint32_t ray_finishers(Ray ray, LineRule rule, Side side, int place) {
    uint32_t through = (uint32_t)(((UINT64_C(1) << rule.k) - 1) << place >> (rule.k - 1));
    uint32_t finishers = 0;
    for (uint32_t starts = live_starts(ray, rule, side) & through; starts; starts &= starts - 1) {
        uint32_t gaps = window_gaps(ray, rule.k, __builtin_ctz(starts)) & ~(1U << place);
        if (is_single(gaps))
            finishers |= gaps;
    }
    return finishers;
}
