// What a mark in a free cell would make of the four rays that cross there.
#ifndef TTT_EVAL_CROSSING_H
#define TTT_EVAL_CROSSING_H

#include <stdint.h>

#include "eval/pattern.h"

// Named after the two best of the four patterns. A THREE here is an open one.
typedef enum {
    THREAT_NONE,
    THREAT_TWO_TWO, // two rays that are each a mark short of a threat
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

// One side's four patterns in a cell. From the top: a number that stands for them in any order,
// their Threat, and their heat in each direction.
typedef uint32_t Crossing;

// A cell's heat says, for each of its rays, what a mark would make of the other three: at least an
// open three if it is HOT, or else an open two if it is WARM.
enum { WARM = 1, HOT = 8, HEAT_BITS = 4 };

enum { THREAT_SHIFT = DIRECTIONS * HEAT_BITS, THREAT_MASK = 15, NUMBER_SHIFT = THREAT_SHIFT + 4 };

// How many crossings there are of so many kinds of pattern.
#define CROSSINGS_OF(kinds) ((kinds) * ((kinds) + 1) * ((kinds) + 2) * ((kinds) + 3) / 24)

// Numbers rise with the best pattern, then the second best and so on, except that all crossings
// with a foul have one number, and all with a five another. Renju's restricted side has a second
// set of numbers, since the same patterns are worth something else to it.
enum {
    FOUL_CROSSING = CROSSINGS_OF(PATTERN_FOUL),
    FIVE_CROSSING,
    CROSSINGS_PER_SET,
    CROSSINGS = 2 * CROSSINGS_PER_SET,
};

// The crossings of x and o in one cell, in the low half and the high.
typedef uint64_t CrossingPair;

// What a move did to one cell.
typedef struct {
    int spot;
    uint32_t patterns; // until then
    CrossingPair before, after;
} CellChange;

// A constant table, made at the first call. Its index is four patterns, PATTERN_BITS to each.
const Crossing *crossing_table(bool is_restricted);

static inline Crossing crossing_from(unsigned heat, Threat threat, int number) {
    return heat | threat << THREAT_SHIFT | (Crossing)number << NUMBER_SHIFT;
}

static inline CrossingPair crossing_pair(Crossing x, Crossing o) {
    return x | (CrossingPair)o << 32;
}

static inline Crossing crossing_of(CrossingPair pair, Side side) {
    return (Crossing)(pair >> 32 * side);
}

static inline Threat crossing_threat(Crossing crossing) {
    return crossing >> THREAT_SHIFT & THREAT_MASK;
}

static inline uint16_t crossing_number(Crossing crossing) {
    return (uint16_t)(crossing >> NUMBER_SHIFT);
}

// The patterns of the crossing with this number, best first.
const uint8_t *crossing_patterns(int number);

// Whether these patterns may be a foul. Only the rules can tell if a double three is a real one.
bool crossing_looks_foul(int number);

#endif
