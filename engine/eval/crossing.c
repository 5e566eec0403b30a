#include "eval/crossing.h"

#include <pthread.h>
#include <string.h>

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

static unsigned heat_of(const uint8_t patterns[DIRECTIONS], const uint8_t sorted[DIRECTIONS]) {
    unsigned heat = 0;
    for (Direction direction = ACROSS; direction < DIRECTIONS; direction++) {
        Pattern other = sorted[patterns[direction] == sorted[0]];
        unsigned level = other >= PATTERN_OPEN_THREE ? HOT : other >= PATTERN_OPEN_TWO ? WARM : 0;
        heat |= level << HEAT_BITS * direction;
    }
    return heat;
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
    unsigned heat = heat_of(patterns, sorted);
    by_patterns[false][index_of(patterns)] =
        crossing_from(heat, threat_of(sorted[0], sorted[1]), number);
    // A foul leads nowhere, so it has no heat.
    by_patterns[true][index_of(patterns)] = crossing_from(
        looks_foul(sorted) ? 0 : heat, restricted_threat_of(sorted), CROSSINGS_PER_SET + number);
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
