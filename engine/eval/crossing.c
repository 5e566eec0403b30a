#include "eval/crossing.h"

#include "eval/weights.h"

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

static int16_t sum_over_pairs(const PairWeights weights, const Pattern descending[DIRECTIONS]) {
    int sum = 0;
    for (int i = 0; i < DIRECTIONS; i++)
        for (int j = i + 1; j < DIRECTIONS; j++)
            sum += weights[descending[i]][descending[j]];
    return (int16_t)sum;
}

static Crossing crossing_of(const Pattern descending[DIRECTIONS]) {
    Crossing crossing = {.threat = (uint8_t)threat_of(descending[0], descending[1])};
    for (Role role = MOVER; role < ROLES; role++) {
        crossing.worth[role] = sum_over_pairs(PAIR_WORTH[role], descending);
        crossing.policy[role] = sum_over_pairs(PAIR_POLICY[role], descending);
    }
    return crossing;
}

static unsigned index_of(Pattern a, Pattern b, Pattern c, Pattern d) {
    return ((a << PATTERN_BITS | b) << PATTERN_BITS | c) << PATTERN_BITS | d;
}

// Order does not matter, so patterns out of order copy an entry that has a lower index.
static Crossing look_up_or_make(const Crossing *made, Pattern a, Pattern b, Pattern c, Pattern d) {
    if (a > b)
        return made[index_of(b, a, c, d)];
    if (b > c)
        return made[index_of(a, c, b, d)];
    if (c > d)
        return made[index_of(a, b, d, c)];
    return crossing_of((Pattern[]){d, c, b, a});
}

void crossings_init(Crossings *crossings) {
    Crossing *table = crossings->by_patterns;
    for (Pattern a = 0; a < PATTERNS; a++)
        for (Pattern b = 0; b < PATTERNS; b++)
            for (Pattern c = 0; c < PATTERNS; c++)
                for (Pattern d = 0; d < PATTERNS; d++)
                    table[index_of(a, b, c, d)] = look_up_or_make(table, a, b, c, d);
}
