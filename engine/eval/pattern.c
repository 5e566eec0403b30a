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

static Threat threat_of(Pattern best, Pattern second) {
    if (best == PATTERN_FIVE)
        return THREAT_FIVE;
    if (best == PATTERN_OPEN_FOUR || second == PATTERN_FOUR)
        return THREAT_OPEN_FOUR;
    if (best == PATTERN_FOUR) {
        if (second >= PATTERN_THREE)
            return second == PATTERN_THREE ? THREAT_FOUR_CLOSED_THREE : THREAT_FOUR_THREE;
        return second >= PATTERN_TWO ? THREAT_FOUR_TWO : THREAT_FOUR;
    }
    if (second >= PATTERN_OPEN_THREE)
        return THREAT_THREE_THREE;
    if (best >= PATTERN_OPEN_THREE)
        return second >= PATTERN_OPEN_TWO ? THREAT_THREE_TWO : THREAT_THREE;
    return second >= PATTERN_OPEN_TWO ? THREAT_TWO_TWO : THREAT_NONE;
}

static bool is_open_three(Pattern pattern) {
    return pattern == PATTERN_OPEN_THREE || pattern == PATTERN_WIDE_THREE;
}

bool patterns_look_foul(const uint8_t sorted[DIRECTIONS]) {
    return sorted[0] != PATTERN_FIVE &&
           (sorted[0] == PATTERN_FOUL || sorted[1] >= PATTERN_FOUR ||
            (is_open_three(sorted[1]) && (is_open_three(sorted[0]) || is_open_three(sorted[2]))));
}

static unsigned foul_bits_of(const uint8_t sorted[DIRECTIONS]) {
    bool has_one_four =
        sorted[0] >= PATTERN_FOUR && sorted[0] < PATTERN_FOUL && sorted[1] < PATTERN_FOUR;
    return (patterns_look_foul(sorted) ? LOOKS_FOUL : 0) | (has_one_four ? MAKES_ONE_FOUR : 0);
}

// The combinatorial number system counts the crossings that come before this one.
static int number_of(const uint8_t sorted[DIRECTIONS]) {
    if (sorted[0] >= PATTERN_FOUL)
        return sorted[0] == PATTERN_FOUL ? FOUL_CROSSING : FIVE_CROSSING;
    return CROSSINGS_OF(sorted[0]) + sorted[1] * (sorted[1] + 1) * (sorted[1] + 2) / 6 +
           sorted[2] * (sorted[2] + 1) / 2 + sorted[3];
}

static unsigned support_from(Pattern pattern) {
    if (pattern >= PATTERN_OPEN_THREE)
        return pattern >= PATTERN_FOUR ? SUPPORT_FOUR : SUPPORT_THREE;
    return pattern >= PATTERN_OPEN_TWO ? SUPPORT_TWO : SUPPORT_NONE;
}

// Enters four patterns, best first, in each of their 24 orders. The best pattern's ray has the
// support of the second best, and the other rays have that of the best.
static void add_crossing(CrossingTable *table, const uint8_t sorted[DIRECTIONS]) {
    // How many directions on from the best pattern the others lie.
    static const uint8_t ORDERS[6][DIRECTIONS] = {{0, 1, 2, 3}, {0, 1, 3, 2}, {0, 2, 1, 3},
                                                  {0, 2, 3, 1}, {0, 3, 1, 2}, {0, 3, 2, 1}};
    Crossing common =
        crossing_from(foul_bits_of(sorted), threat_of(sorted[0], sorted[1]), number_of(sorted));
    for (Direction best = ACROSS; best < DIRECTIONS; best++) {
        Crossing crossing = common;
        for (Direction direction = ACROSS; direction < DIRECTIONS; direction++)
            crossing |= support_from(sorted[direction == best]) << SUPPORT_BITS * direction;
#pragma GCC unroll 6
        for (int order = 0; order < 6; order++) {
            unsigned index = 0;
#pragma GCC unroll 4
            for (int i = 0; i < DIRECTIONS; i++)
                index |= (unsigned)sorted[i]
                         << PATTERN_BITS * ((best + ORDERS[order][i]) % DIRECTIONS);
            table->by_patterns[index] = crossing;
        }
    }
}

bool patterns_next(uint8_t sorted[DIRECTIONS]) {
    int i = DIRECTIONS - 1;
    for (; i > 0 && sorted[i] == sorted[i - 1]; i--)
        sorted[i] = PATTERN_DEAD;
    return ++sorted[i] < PATTERNS;
}

void crossing_table_make(CrossingTable *table) {
    if (table->is_made)
        return;
    uint8_t sorted[DIRECTIONS] = {PATTERN_DEAD};
    do
        add_crossing(table, sorted);
    while (patterns_next(sorted));
    table->is_made = true;
}
