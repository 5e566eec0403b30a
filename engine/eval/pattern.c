#include "eval/pattern.h"

#include <pthread.h>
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

static Crossing by_patterns[2][PATTERNS << (DIRECTIONS - 1) * PATTERN_BITS];
static uint8_t by_number[CROSSINGS_PER_SET][DIRECTIONS];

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

static unsigned index_of(const uint8_t patterns[DIRECTIONS]) {
    unsigned index = 0;
    for (Direction direction = ACROSS; direction < DIRECTIONS; direction++)
        index |= (unsigned)patterns[direction] << PATTERN_BITS * direction;
    return index;
}

static unsigned support_of(const uint8_t patterns[DIRECTIONS], const uint8_t sorted[DIRECTIONS]) {
    unsigned support = 0;
    for (Direction direction = ACROSS; direction < DIRECTIONS; direction++) {
        Pattern other = sorted[patterns[direction] == sorted[0]];
        unsigned level = other >= PATTERN_OPEN_THREE ? SUPPORT_THREE
                         : other >= PATTERN_OPEN_TWO ? SUPPORT_TWO
                                                     : 0;
        support |= level << SUPPORT_BITS * direction;
    }
    return support;
}

static void order(uint8_t *better, uint8_t *worse) {
    uint8_t first = *better;
    *better = first > *worse ? first : *worse;
    *worse = first > *worse ? *worse : first;
}

static bool is_open_three(Pattern pattern) {
    return pattern == PATTERN_OPEN_THREE || pattern == PATTERN_WIDE_THREE;
}

static bool looks_foul(const uint8_t sorted[DIRECTIONS]) {
    return sorted[0] != PATTERN_FIVE &&
           (sorted[0] == PATTERN_FOUL || sorted[1] >= PATTERN_FOUR ||
            (is_open_three(sorted[1]) && (is_open_three(sorted[0]) || is_open_three(sorted[2]))));
}

// Nothing counts on a double three, but a four that comes with one is tried if it proves legal.
static Threat restricted_threat_of(const uint8_t sorted[DIRECTIONS]) {
    if (!looks_foul(sorted))
        return threat_of(sorted[0], sorted[1]);
    bool has_one_four =
        sorted[0] >= PATTERN_FOUR && sorted[0] != PATTERN_FOUL && sorted[1] < PATTERN_FOUR;
    return has_one_four ? THREAT_FOUR : THREAT_NONE;
}

// The combinatorial number system counts the crossings that come before this one.
static int number_of(const uint8_t sorted[DIRECTIONS]) {
    if (sorted[0] >= PATTERN_FOUL)
        return sorted[0] == PATTERN_FOUL ? FOUL_CROSSING : FIVE_CROSSING;
    return CROSSINGS_OF(sorted[0]) + sorted[1] * (sorted[1] + 1) * (sorted[1] + 2) / 6 +
           sorted[2] * (sorted[2] + 1) / 2 + sorted[3];
}

static void add_crossing(const uint8_t patterns[DIRECTIONS]) {
    uint8_t sorted[DIRECTIONS];
    memcpy(sorted, patterns, sizeof sorted);
    order(&sorted[0], &sorted[1]);
    order(&sorted[2], &sorted[3]);
    order(&sorted[0], &sorted[2]);
    order(&sorted[1], &sorted[3]);
    order(&sorted[1], &sorted[2]);
    int number = number_of(sorted);
    memcpy(by_number[number], sorted, sizeof sorted);
    unsigned support = support_of(patterns, sorted);
    by_patterns[false][index_of(patterns)] =
        crossing_from(support, threat_of(sorted[0], sorted[1]), number);
    // A foul leads nowhere, so it has no support.
    by_patterns[true][index_of(patterns)] = crossing_from(
        looks_foul(sorted) ? 0 : support, restricted_threat_of(sorted), CROSSINGS_PER_SET + number);
}

static void make_tables(void) {
    for (Pattern d = 0; d < PATTERNS; d++)
        for (Pattern c = 0; c < PATTERNS; c++)
            for (Pattern b = 0; b < PATTERNS; b++)
                for (Pattern a = 0; a < PATTERNS; a++)
                    add_crossing((uint8_t[]){(uint8_t)a, (uint8_t)b, (uint8_t)c, (uint8_t)d});
}

const Crossing *crossing_table(bool is_restricted) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_tables);
    return by_patterns[is_restricted];
}

const uint8_t *crossing_patterns(int number) {
    crossing_table(false);
    return by_number[number % CROSSINGS_PER_SET];
}

bool crossing_looks_foul(int number) {
    return number >= CROSSINGS_PER_SET && looks_foul(by_number[number - CROSSINGS_PER_SET]);
}
