// What a mark in a free cell would make of one ray.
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

// The marks of x in the low half and those of o in the high half. A place off the board has both.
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

#endif
