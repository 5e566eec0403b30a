#include "eval/crossing.h"

#include <pthread.h>
#include <string.h>

static Crossing by_patterns[1 << DIRECTIONS * PATTERN_BITS];
static uint8_t by_number[CROSSINGS][DIRECTIONS];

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

static unsigned index_of(Pattern a, Pattern b, Pattern c, Pattern d) {
    return ((a << PATTERN_BITS | b) << PATTERN_BITS | c) << PATTERN_BITS | d;
}

static void order(uint8_t *better, uint8_t *worse) {
    uint8_t first = *better;
    *better = first > *worse ? first : *worse;
    *worse = first > *worse ? *worse : first;
}

static void add_crossing(Pattern a, Pattern b, Pattern c, Pattern d) {
    uint8_t sorted[DIRECTIONS] = {(uint8_t)a, (uint8_t)b, (uint8_t)c, (uint8_t)d};
    order(&sorted[0], &sorted[1]);
    order(&sorted[2], &sorted[3]);
    order(&sorted[0], &sorted[2]);
    order(&sorted[1], &sorted[3]);
    order(&sorted[1], &sorted[2]);
    // The combinatorial number system counts the crossings that come before this one.
    int w = sorted[0], x = sorted[1], y = sorted[2], z = sorted[3];
    int number =
        w * (w + 1) * (w + 2) * (w + 3) / 24 + x * (x + 1) * (x + 2) / 6 + y * (y + 1) / 2 + z;
    memcpy(by_number[number], sorted, sizeof sorted);
    by_patterns[index_of(a, b, c, d)] =
        (Crossing)(number << THREAT_BITS | (int)threat_of(sorted[0], sorted[1]));
}

static void make_tables(void) {
    for (Pattern a = 0; a < PATTERNS; a++)
        for (Pattern b = 0; b < PATTERNS; b++)
            for (Pattern c = 0; c < PATTERNS; c++)
                for (Pattern d = 0; d < PATTERNS; d++)
                    add_crossing(a, b, c, d);
}

const Crossing *crossing_table(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_tables);
    return by_patterns;
}

const uint8_t *crossing_patterns(int number) {
    crossing_table();
    return by_number[number];
}
