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

// Whether the patterns are those of the side to move or of the other.
typedef enum { MOVER, WAITER, ROLES } Role;

typedef struct {
    int16_t worth[ROLES];  // what the cell adds to the evaluation, as the mover sees it
    int16_t policy[ROLES]; // how likely it makes the cell to be the best move
    uint8_t threat;
} Crossing;

// Indexed by one side's four patterns, in any order, PATTERN_BITS to each.
typedef struct {
    Crossing by_patterns[1 << DIRECTIONS * PATTERN_BITS];
} Crossings;

void crossings_init(Crossings *crossings);

#endif
