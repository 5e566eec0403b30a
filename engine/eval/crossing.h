// What a mark in a free cell would make of the four lanes that cross there.
#ifndef TTT_EVAL_CROSSING_H
#define TTT_EVAL_CROSSING_H

#include <stdint.h>

#include "eval/pattern.h"

// Named after the two best of the four patterns. A THREE here is an open one.
typedef enum {
    THREAT_NONE,
    THREAT_TWO_TWO, // two lanes that are each a mark short of a threat
    THREAT_THREE,
    THREAT_THREE_TWO,
    THREAT_THREE_THREE,
    THREAT_FOUR,
    THREAT_FOUR_TWO,
    THREAT_FOUR_CLOSED_THREE,
    THREAT_FOUR_THREE,
    THREAT_OPEN_FOUR, // or two fours: either way, two cells would finish a line
    THREAT_FIVE,
    THREATS
} Threat;

// One side's four patterns in a cell, in any order: a number for them, above their Threat.
typedef uint16_t Crossing;

enum {
    THREAT_BITS = 4,
    CROSSINGS = PATTERNS * (PATTERNS + 1) * (PATTERNS + 2) * (PATTERNS + 3) / 24,
};

// A constant table, made at the first call. Its index is four patterns, PATTERN_BITS to each.
const Crossing *crossing_table(void);

static inline Threat crossing_threat(Crossing crossing) {
    return crossing & ((1 << THREAT_BITS) - 1);
}

// Below CROSSINGS. It rises with the best pattern, then the second best and so on.
static inline int crossing_number(Crossing crossing) {
    return crossing >> THREAT_BITS;
}

// The patterns of the crossing with this number, best first.
const uint8_t *crossing_patterns(int number);

#endif
