// What a mark in a free cell would make: of one ray (a pattern), and of the four rays that cross
// there (a crossing).
#ifndef TTT_EVAL_PATTERN_H
#define TTT_EVAL_PATTERN_H

#include <stdint.h>

#include "rules/board.h"

// The names are gomoku's, for k = 5. For any k, a FOUR is one mark short of a line, a THREE two
// and so on, and a ONE is four or more short. A pattern is OPEN if it can grow into one with two
// cells that each finish the line. The WIDE ones are open and fit in more windows.
//
//     o x x x * .   FOUR        o x x * . .   THREE        . x . x * .     OPEN_THREE
//     . x x x * .   OPEN_FOUR   x . x * x . x OPEN_FOUR    . . x x * . .   WIDE_THREE
typedef enum {
    PATTERN_DEAD,
    PATTERN_ONE,
    PATTERN_OPEN_ONE,
    PATTERN_WIDE_ONE,
    PATTERN_TWO,
    PATTERN_OPEN_TWO,
    PATTERN_WIDE_TWO,
    PATTERN_WIDEST_TWO,
    PATTERN_THREE,
    PATTERN_OPEN_THREE,
    PATTERN_WIDE_THREE,
    PATTERN_FOUR,
    PATTERN_OPEN_FOUR,
    PATTERN_FOUL, // for renju's restricted side: an overline, or two fours in this one ray
    PATTERN_FIVE,
    PATTERNS
} Pattern;

enum { PATTERN_BITS = 4, PATTERN_MASK = (1 << PATTERN_BITS) - 1 };

// From a cell's eight patterns, by direction: those of x in the low half, of o in the high.
static inline Pattern pattern_among(uint32_t patterns, Side side, Direction direction) {
    return patterns >> PATTERN_BITS * (DIRECTIONS * side + direction) & PATTERN_MASK;
}

// A row, column or diagonal. The marks of x are in the low half and those of o in the high half. A
// place off the board has both.
typedef uint64_t Ray;

static inline Ray ray_mark(Side side, int place) {
    return UINT64_C(1) << (32 * (int)side + place);
}

static inline uint32_t ray_free_places(Ray ray) {
    return ~(uint32_t)(ray | ray >> 32);
}

// All that patterns need to know of the rules.
typedef struct {
    int k;
    bool is_exact[2]; // whether a longer line is no win for this side
    Side restricted;
} LineRule;

static inline LineRule line_rule_of(const Board *board) {
    return (LineRule){board->shape.k,
                      {board_wants_exact(board, SIDE_X), board_wants_exact(board, SIDE_O)},
                      board->restricted};
}

// For each place, the pattern of x in the low bits and that of o above it. Both are dead unless
// the place is free.
void ray_patterns(Ray ray, LineRule rule, uint8_t patterns[MAX_SIDE]);

// The places that would finish a line through `place`, once `side` had a mark there.
uint32_t ray_finishers(Ray ray, LineRule rule, Side side, int place);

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
// their Threat, and their support in each direction.
typedef uint32_t Crossing;

// The support that a cell gives a threat in one of its rays is the best that a mark there would
// make of the other three: a four, an open three, or at least an open two.
enum { SUPPORT_NONE, SUPPORT_TWO, SUPPORT_THREE, SUPPORT_FOUR, SUPPORTS, SUPPORT_BITS = 4 };

// Two bits that support leaves free. The first says that a restricted side's mark may be a foul
// here: only the rules can tell if a double three is a real one. The second says that it makes one
// four.
enum { LOOKS_FOUL = 4, MAKES_ONE_FOUR = 8 };

enum {
    THREAT_SHIFT = DIRECTIONS * SUPPORT_BITS,
    THREAT_MASK = 15,
    NUMBER_SHIFT = THREAT_SHIFT + 4
};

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

// The crossing of a side without fouls for any four patterns, indexed by PATTERN_BITS for each
// direction.
typedef struct {
    bool is_made;
    Crossing by_patterns[PATTERNS << (DIRECTIONS - 1) * PATTERN_BITS];
} CrossingTable;

// Fills the table, unless it is made already.
void crossing_table_make(CrossingTable *table);

// Steps four patterns, best first, to the next such four. From all dead, they come in the order of
// their crossings' numbers. Returns false after the last.
bool patterns_next(uint8_t sorted[DIRECTIONS]);

// Whether four patterns, best first, have LOOKS_FOUL.
bool patterns_look_foul(const uint8_t sorted[DIRECTIONS]);

static inline Crossing crossing_from(unsigned support, Threat threat, int number) {
    return support | threat << THREAT_SHIFT | (Crossing)number << NUMBER_SHIFT;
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

// Whether the best of its four patterns is this one or better, up to PATTERN_FOUL.
static inline bool crossing_reaches(Crossing crossing, Pattern pattern) {
    return crossing_number(crossing) % CROSSINGS_PER_SET >= CROSSINGS_OF((int)pattern);
}

static inline bool crossing_looks_foul(Crossing crossing) {
    return crossing & LOOKS_FOUL;
}

// What a crossing that looks foul is to the restricted side. It gives no support, and nothing
// counts on its threes, but a four that comes with them is tried if it proves legal.
static inline Crossing crossing_as_foul(Crossing crossing) {
    Threat threat = crossing & MAKES_ONE_FOUR ? THREAT_FOUR : THREAT_NONE;
    return crossing_from(LOOKS_FOUL, threat, crossing_number(crossing));
}

#endif
